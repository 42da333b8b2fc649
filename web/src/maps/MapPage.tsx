/** A map on which to try position queries and chases. */

import { useState } from "preact/hooks";
import { allPages, api } from "../api/client";
import { useResource } from "../api/hooks";
import { useTitle } from "../app/router";
import { humanize } from "../format";
import { Card } from "../ui/Card";
import { Found } from "../ui/Found";
import { SelectField } from "../ui/fields";
import { PageHeading } from "../ui/PageHeading";
import { Failure } from "../ui/states";
import { type Column, Table } from "../ui/Table";
import { type Answers, type Question, useAnswers } from "./answers";
import { MapPicture } from "./MapPicture";
import { type GameMap, openingScene, type QueryResult, SHAPES, type Shape, WISHES } from "./scene";
import "./maps.css";

const CHASE_ORDERS = {
  pursue: "can reach the agent without leaving its ground, and pursues.",
  to_border: "cannot reach the agent on its own ground, and runs to the border.",
  give_up: "is at its border, so it gives up and goes home.",
  return: "is off its ground, and returns.",
};

function BestPoints({ result }: { result: QueryResult }) {
  type Best = QueryResult["points"][number];
  const columns: Column<Best>[] = [
    {
      heading: "Point",
      cell: ({ position }) => position.map((value) => value.toFixed(1)).join(",\u00a0"),
    },
    { heading: "Score", numeric: true, cell: ({ score }) => <b>{score.toFixed(2)}</b> },
    ...(result.points[0]?.factors ?? []).map(({ type }, index) => ({
      heading: humanize(type),
      numeric: true,
      secondary: index > 1,
      cell: ({ factors }: Best) => (
        <>
          +{factors[index].share.toFixed(2)}{" "}
          <small class="hint">({factors[index].value.toFixed(1)})</small>
        </>
      ),
    })),
  ];
  const dropped = result.dropped.reduce((sum, count) => sum + count, 0);
  return (
    <Card title="The best points">
      <Table
        label="The best points"
        columns={columns}
        rows={result.points}
        rowKey={(best) => String(best.position)}
      />
      <p class="hint">
        Each factor shows its share of the score, and what it measured. Of {result.generated}{" "}
        points, {result.blocked} are blocked and {dropped} out of reach.
      </p>
    </Card>
  );
}

function ChaseNote({ chase, enemyFaction }: Answers) {
  return chase ? (
    <p role="status">
      The enemy{enemyFaction && <bdi>, one of the {enemyFaction},</bdi>} {CHASE_ORDERS[chase.order]}{" "}
      The dashed line is its way.
    </p>
  ) : null;
}

function Wishes({ weights, onChange }: { weights: number[]; onChange(weights: number[]): void }) {
  const kinds = useResource(
    (signal) =>
      allPages((cursor) =>
        api.ai.get("/v1/position-queries/factors", { query: { cursor }, signal }),
      ),
    [],
  );
  return (
    <div class="map-wishes">
      {WISHES.map(({ type, label }, index) => (
        <label key={type} title={kinds.data?.find((kind) => kind.name === type)?.help}>
          <span>{label}</span>
          <input
            type="range"
            max={5}
            value={weights[index]}
            onInput={(event) =>
              onChange(
                weights.map((weight, place) =>
                  place === index ? event.currentTarget.valueAsNumber : weight,
                ),
              )
            }
          />
          <b aria-hidden="true">{weights[index] || "off"}</b>
        </label>
      ))}
    </div>
  );
}

function Playground({ map }: { map: GameMap }) {
  const [question, setQuestion] = useState<Question>({
    scene: openingScene(map),
    shape: "grid",
    weights: WISHES.map((wish) => wish.weight),
  });
  const change = (part: Partial<Question>) => setQuestion({ ...question, ...part });
  const answers = useAnswers(map, question);
  return (
    <div class="map-page">
      <PageHeading
        title={map.name || "Map"}
        lead="Drag the agent (A), its enemy (E) or its friend (F). A larger dot is a better place for the agent, and the ring is the best."
      />
      <div class="map-column">
        <Failure error={answers.error} />
        <MapPicture
          map={map}
          scene={question.scene}
          {...answers}
          onMove={(actor, to) => change({ scene: { ...question.scene, [actor]: to } })}
        />
        {answers.result && <BestPoints result={answers.result} />}
      </div>
      <div class="map-column">
        <Card title="What the agent wants">
          <SelectField
            label="Points to try"
            value={question.shape}
            choices={SHAPES.map((value) => ({ value, label: humanize(value) }))}
            onChange={(shape) => change({ shape: shape as Shape })}
          />
          <Wishes weights={question.weights} onChange={(weights) => change({ weights })} />
        </Card>
        <Card title="The chase">
          <ChaseNote {...answers} />
        </Card>
      </div>
    </div>
  );
}

export function MapPage({ id }: { id: string }) {
  const map = useResource(
    (signal) => api.ai.get("/v1/maps/{id}", { params: { id }, signal }),
    [id],
  );
  useTitle(map.data?.name);
  return (
    <Found noun="map" resource={map}>
      {(loaded) => <Playground key={id} map={loaded} />}
    </Found>
  );
}
