/* Plans for a guard and directs an ambush, from C.
 *
 *     cc game.c $(pkg-config --cflags --libs fracas) -o game && ./game guard.json ambush.json */
#include <stdio.h>
#include <stdlib.h>

#include <fracas/combat.h>
#include <fracas/planner.h>

static char text[1 << 20];
static FracasError error;

static size_t read_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    return size;
}

static void require(bool is_done, const char *path)
{
    if (!is_done) {
        fprintf(stderr, "%s#%s: %s\n", path, error.pointer, error.detail);
        exit(EXIT_FAILURE);
    }
}

static void print_plan(const FracasPlan *plan)
{
    printf("%s, at a cost of %g:", plan->goal, plan->cost);
    for (int i = 0; i < plan->step_count; i++) {
        printf(" %s", plan->actions[i]);
    }
    printf("\n");
}

static void plan_for_guard(const char *path)
{
    FracasDomain *domain = fracas_domain_create(text, read_text(path), &error);
    require(domain, path);
    FracasState *guard = fracas_state_create(domain);
    FracasPlanner *planner = fracas_planner_create(0);

    print_plan(fracas_plan(planner, guard, 1000));
    require(fracas_state_set(guard, "intruder", true, &error), path);
    print_plan(fracas_plan(planner, guard, 1000));

    fracas_planner_free(planner);
    fracas_state_free(guard);
    fracas_domain_free(domain);
}

static void direct_ambush(const char *path)
{
    FracasEncounter *ambush = fracas_encounter_create(text, read_text(path), 1, &error);
    require(ambush, path);
    FracasTarget hero = {.id = 1, .position = {1, 0}, .tokens = 2};
    FracasEnemy enemies[] = {
        {.id = 1, .type = "grunt", .position = {0, 0}},
        {.id = 2, .type = "brute", .position = {2, 1}},
    };
    FracasOrder orders[2];

    for (int step = 1; step <= 2; step++) {
        require(fracas_encounter_step(ambush, 0.1, enemies, 2, &hero, 1, orders, &error), path);
        for (int i = 0; i < 2; i++) {
            if (orders[i].attack) {
                printf("step %d: the %s starts a %s\n", step, enemies[i].type, orders[i].attack);
            }
        }
        enemies[1].damage = 60; /* The hero hits back, so the brute makes way for the grunt. */
    }
    fracas_encounter_free(ambush);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: game DOMAIN.json RULES.json\n", stderr);
        return EXIT_FAILURE;
    }
    plan_for_guard(argv[1]);
    direct_ambush(argv[2]);
    return EXIT_SUCCESS;
}
