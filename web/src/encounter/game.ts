/** A toy game in the place of a real engine. It owns the bodies, and the director the decisions. */

import type { AiSchema } from "../api/types";
import type { Bounds } from "../desk/canvas";
import { humanize } from "../format";
import { angleTo, clamp, distance, ORIGIN, type Point, toward } from "../math";
import type { Order, Outcome, Rules } from "./model";

export const STEP_SECONDS = 0.1;
export const ARENA: Bounds = { left: -17, top: -10, right: 17, bottom: 10 };
export const MOST_ENEMIES = 40;

const HERO_NAMES = ["Ash", "Briar", "Cole", "Dara", "Ember", "Finn"];
const FIRST_BANK = 3;
const LARGEST_BANK = 12;
const FIRST_ENEMIES = [0, 0, 0, 0, 0, 1, 1, 2, 0, 2];
const BLOW = 20;
const BLOW_SECONDS = 4;
const BLOW_REACH = 5;
const RUN = 4;
const WAITING_GAP = 6;
const ELBOW_ROOM = 1.7;
/** Radians between one arrival and the next, which spreads any number of them evenly. */
const GOLDEN_ANGLE = 2.4;

interface Body {
  id: string;
  at: Point;
}

interface Enemy extends Body {
  type: string;
  damage: number;
}

interface Hero extends Body {
  tokens: number;
  /** Seconds until their next blow. */
  rest: number;
}

function inArena({ x, y }: Point): Point {
  return {
    x: clamp(x, ARENA.left + 1, ARENA.right - 1),
    y: clamp(y, ARENA.top + 1, ARENA.bottom - 1),
  };
}

export class Game {
  heroes: Hero[] = [];
  enemies: Enemy[] = [];
  heroesFightBack = true;
  private readonly arrivals = new Map<string, number>();

  constructor(private rules: Rules) {
    const types = Object.keys(rules.types);
    this.addHero();
    this.addHero();
    for (const index of FIRST_ENEMIES) {
      this.addEnemy(types[index]);
    }
  }

  get hasRoomForHero(): boolean {
    return this.heroes.length < HERO_NAMES.length;
  }

  /** Enemies of a type that the new rules lack leave. */
  adopt(rules: Rules): void {
    this.rules = rules;
    this.enemies = this.enemies.filter(({ type }) => Object.hasOwn(rules.types, type));
  }

  addHero(): void {
    const index = HERO_NAMES.findIndex((name) => !this.hero(name));
    const at = toward(ORIGIN, index * Math.PI + Math.floor(index / 2) * 1.2, 8);
    this.heroes.push({ id: HERO_NAMES[index], at, tokens: FIRST_BANK, rest: BLOW_SECONDS + index });
  }

  addEnemy(type: string): void {
    const name = humanize(type);
    const number = (this.arrivals.get(name) ?? 0) + 1;
    this.arrivals.set(name, number);
    const at = inArena(toward(ORIGIN, this.enemies.length * GOLDEN_ANGLE, 20));
    this.enemies.push({ id: `${name} ${number}`, type, at, damage: 0 });
  }

  remove(id: string): void {
    this.heroes = this.heroes.filter((hero) => hero.id !== id);
    this.enemies = this.enemies.filter((enemy) => enemy.id !== id);
  }

  hurt(id: string): void {
    const enemy = this.enemies.find((each) => each.id === id);
    if (enemy) {
      enemy.damage += BLOW;
    }
  }

  hero(id: string | null): Hero | undefined {
    return this.heroes.find((hero) => hero.id === id);
  }

  place(id: string, at: Point): void {
    const hero = this.hero(id);
    if (hero) {
      hero.at = inArena(at);
    }
  }

  resizeBank(id: string, by: number): void {
    const hero = this.hero(id);
    if (hero) {
      hero.tokens = clamp(hero.tokens + by, 0, LARGEST_BANK);
    }
  }

  /** The body of the next step. Damage is told once. */
  report(): AiSchema<"EncounterStep"> {
    const enemies = this.enemies.map(({ id, type, at, damage }) => {
      return { id, type, position: [at.x, at.y], damage };
    });
    for (const enemy of this.enemies) {
      enemy.damage = 0;
    }
    const targets = this.heroes.map(({ id, at, tokens }) => ({
      id,
      position: [at.x, at.y],
      tokens,
    }));
    return { dt: STEP_SECONDS, enemies, targets };
  }

  obey({ orders }: Outcome): void {
    for (const order of orders) {
      const enemy = this.enemies.find(({ id }) => id === order.enemy);
      const hero = this.hero(order.target);
      if (enemy && hero) {
        this.steer(enemy, hero, order);
      }
    }
    for (const enemy of this.enemies) {
      this.makeRoom(enemy);
    }
    for (const hero of this.heroesFightBack ? this.heroes : []) {
      this.fightBack(hero, orders);
    }
  }

  /** Well within the range of its first attack. */
  private fightingGap({ type }: Enemy): number {
    const [least, most] = this.rules.types[type].attacks?.[0]?.range ?? [0, 2];
    return clamp(least + (most - least) * 0.8, ELBOW_ROOM, 10);
  }

  private steer(enemy: Enemy, hero: Hero, { stance }: Order): void {
    const waitingGap = stance === "recover" ? WAITING_GAP + 2 : WAITING_GAP;
    const gap = stance === "engage" ? this.fightingGap(enemy) : waitingGap;
    const stride = RUN * STEP_SECONDS;
    const heading = angleTo(enemy.at, hero.at);
    enemy.at = toward(enemy.at, heading, clamp(distance(enemy.at, hero.at) - gap, -stride, stride));
    if (stance === "stalk") {
      enemy.at = toward(enemy.at, heading + Math.PI / 2, stride / 3);
    }
  }

  private makeRoom(enemy: Enemy): void {
    for (const other of this.enemies) {
      const overlap = ELBOW_ROOM * 1.3 - distance(other.at, enemy.at);
      if (other !== enemy && overlap > 0) {
        enemy.at = toward(enemy.at, angleTo(other.at, enemy.at), overlap / 3);
      }
    }
    enemy.at = inArena(enemy.at);
  }

  /** Answers an attack now and then, so that tokens keep changing hands. */
  private fightBack(hero: Hero, orders: Order[]): void {
    hero.rest -= STEP_SECONDS;
    const attacker = orders.find(({ target, attack, position: [x, y] }) => {
      return target === hero.id && attack !== null && distance(hero.at, { x, y }) < BLOW_REACH;
    });
    if (attacker && hero.rest <= 0) {
      this.hurt(attacker.enemy);
      hero.rest = BLOW_SECONDS;
    }
  }
}
