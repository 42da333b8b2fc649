// Plans for a guard, directs an ambush and rates a race, from C++.
//
//     c++ game.cpp $(pkg-config --cflags --libs fracas) -o game && ./game guard.json ambush.json
#include <fstream>
#include <iostream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <fracas/combat.h>
#include <fracas/planner.h>
#include <fracas/ranking.h>

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

static std::string read_text(const std::string &path)
{
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error(path + " cannot be read.");
    }
    return {std::istreambuf_iterator<char>(file), {}};
}

static void require(bool is_done, const std::string &what, const FracasError &error)
{
    if (!is_done) {
        throw std::runtime_error(what + "#" + error.pointer + ": " + error.detail);
    }
}

static void plan_for_guard(const std::string &path)
{
    std::string json = read_text(path);
    FracasError error;
    Owned<FracasDomain> domain(fracas_domain_create(json.data(), json.size(), &error),
                               fracas_domain_free);
    require(domain != nullptr, path, error);
    Owned<FracasState> guard(fracas_state_create(domain.get()), fracas_state_free);
    Owned<FracasPlanner> planner(fracas_planner_create(0), fracas_planner_free);

    require(fracas_state_set(guard.get(), "intruder", true, &error), path, error);
    const FracasPlan *plan = fracas_plan(planner.get(), guard.get(), 1000);
    for (int i = 0; i < plan->step_count; i++) {
        std::cout << plan->goal << ": " << plan->actions[i] << " (" << plan->behaviors[i] << ")\n";
    }
}

static void direct_ambush(const std::string &path)
{
    std::string json = read_text(path);
    FracasError error;
    Owned<FracasEncounter> ambush(fracas_encounter_create(json.data(), json.size(), 1, &error),
                                  fracas_encounter_free);
    require(ambush != nullptr, path, error);

    FracasTarget hero = {1, {2, 0, 0}, 2, 0};
    std::vector<FracasEnemy> enemies(3);
    for (size_t i = 0; i < enemies.size(); i++) {
        enemies[i].id = i;
        enemies[i].type = "grunt";
        enemies[i].position[0] = 0.5F * i;
    }
    std::vector<FracasOrder> orders(enemies.size());
    require(fracas_encounter_step(ambush.get(), 0.1, enemies.data(), enemies.size(), &hero, 1,
                                  orders.data(), &error),
            path, error);
    for (size_t i = 0; i < orders.size(); i++) {
        std::cout << "grunt " << i << ": " << (orders[i].attack ? orders[i].attack : "waits")
                  << "\n";
    }
}

static void rate_race()
{
    double seconds[] = {61.5, 58.25};
    int ranks[2];
    auto is_faster = [](const void *left, const void *right) {
        return *static_cast<const double *>(left) < *static_cast<const double *>(right);
    };
    fracas_rank(seconds, 2, sizeof *seconds, is_faster, ranks);

    FracasRating ratings[] = {fracas_rating_initial(), fracas_rating_initial()};
    FracasTeam teams[] = {{&ratings[0], 1, ranks[0]}, {&ratings[1], 1, ranks[1]}};
    FracasError error;
    require(fracas_rate(teams, 2, &error), "race", error);
    for (int i = 0; i < 2; i++) {
        std::cout << "runner " << i << ": rank " << ranks[i] << ", mu " << ratings[i].mu << "\n";
    }
}

int main(int argc, char **argv)
{
    try {
        if (argc != 3) {
            throw std::runtime_error("Usage: game DOMAIN.json RULES.json");
        }
        plan_for_guard(argv[1]);
        direct_ambush(argv[2]);
        rate_race();
    } catch (const std::runtime_error &problem) {
        std::cerr << problem.what() << "\n";
        return 1;
    }
}
