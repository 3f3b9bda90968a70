// The checker on small graphs that have nothing to do with pools.

#include <algorithm>
#include <cstring>
#include <optional>
#include <random>

#include "model/checker/search.hpp"
#include "model/checker/state_index.hpp"
#include "testing/test_case.hpp"

using namespace tpe::model::checker;

namespace {

constexpr PropertyMask theProperty = 1;

struct Arrow {
    std::uint32_t target;
    std::uint8_t thread = 0;
    PropertyMask violated = 0;
};

struct Node {
    std::vector<Arrow> arrows{};
    PropertyMask owed = 0;
    PropertyMask violated = 0;
};

// A state is the number of its node.
class Drawing final : public System {
public:
    explicit Drawing(std::function<Node(std::uint32_t)> nodeAt) : nodeAt_(std::move(nodeAt)) {}
    explicit Drawing(const std::vector<Node>& nodes)
        : Drawing([nodes](std::uint32_t number) { return nodes.at(number); }) {}

    std::vector<std::uint8_t> initialState() const override { return bytesOf(0); }

    Expansion expand(const StateList& states) const override {
        Expansion expansion;
        for (std::size_t index = 0; index < states.size(); ++index) {
            std::uint32_t number = 0;
            std::memcpy(&number, states[index].data(), sizeof number);
            const Node node = nodeAt_(number);
            expansion.sources.push_back(
                {node.violated, node.owed, static_cast<std::uint32_t>(node.arrows.size())});
            for (const Arrow& arrow : node.arrows) {
                expansion.transitions.push_back({arrow.thread, arrow.thread, arrow.violated});
                expansion.targets.push(bytesOf(arrow.target));
            }
        }
        return expansion;
    }

private:
    static std::vector<std::uint8_t> bytesOf(std::uint32_t number) {
        std::vector<std::uint8_t> bytes(sizeof number);
        std::memcpy(bytes.data(), &number, sizeof number);
        return bytes;
    }

    std::function<Node(std::uint32_t)> nodeAt_;
};

// Two threads count from 0 to side - 1 each.
Drawing grid(std::uint32_t side) {
    return Drawing([side](std::uint32_t number) {
        Node node{.violated = number == side * side - 1 ? theProperty : 0};
        if (number % side + 1 < side) {
            node.arrows.push_back({number + 1, 0});
        }
        if (number / side + 1 < side) {
            node.arrows.push_back({number + side, 1});
        }
        return node;
    });
}

void assertFinds(const std::vector<Node>& nodes, const Path& prefix, const Path& cycle = {}) {
    const SearchResult result = search(Drawing(nodes), {});
    CPPUNIT_ASSERT_EQUAL(std::size_t{1}, result.violations.size());
    CPPUNIT_ASSERT(result.violations.at(0).prefix == prefix);
    CPPUNIT_ASSERT(result.violations.at(0).cycle == cycle);
}

bool holds(const std::vector<Node>& nodes, Fairness fairness = Fairness::weakPerThread) {
    return search(Drawing(nodes), {.fairness = fairness}).violations.empty();
}

constexpr std::uint32_t nodeCount = 5;
constexpr unsigned bothThreads = 3;

std::vector<Node> randomDrawing(std::mt19937& random) {
    std::vector<Node> nodes(nodeCount);
    for (Node& node : nodes) {
        node.owed = random() % 3 != 0 ? theProperty : 0;
        node.arrows.resize(1 + random() % 3);
        for (Arrow& arrow : node.arrows) {
            arrow = {std::uint32_t(random() % nodeCount), std::uint8_t(random() % 2)};
        }
    }
    return nodes;
}

// The threads that move in this step, or could not have.
unsigned servedBy(const Node& node, const Arrow& step) {
    unsigned enabled = 0;
    for (const Arrow& arrow : node.arrows) {
        enabled |= 1U << arrow.thread;
    }
    return (~enabled | 1U << step.thread) & bothThreads;
}

// By the definition: some walk that always owes comes back having served both threads.
bool startsAFairCycle(const std::vector<Node>& nodes, std::uint32_t start) {
    std::vector<std::pair<std::uint32_t, unsigned>> reached{{start, 0}};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Node& node = nodes[reached[next].first];
        for (const Arrow& arrow : node.arrows) {
            const std::pair target(arrow.target, reached[next].second | servedBy(node, arrow));
            if (node.owed != 0 && std::ranges::count(reached, target) == 0) {
                reached.push_back(target);
            }
        }
    }
    return std::ranges::count(reached, std::pair(start, bothThreads)) != 0;
}

std::optional<std::size_t> distanceToAFairCycle(const std::vector<Node>& nodes) {
    std::vector<std::uint32_t> level{0};
    for (std::size_t distance = 0; distance < nodeCount; ++distance) {
        std::vector<std::uint32_t> next;
        for (std::uint32_t number : level) {
            if (startsAFairCycle(nodes, number)) {
                return distance;
            }
            for (const Arrow& arrow : nodes[number].arrows) {
                next.push_back(arrow.target);
            }
        }
        level = next;
    }
    return std::nullopt;
}

bool isFairAndOwesForEver(const std::vector<Node>& nodes, const Lasso& lasso) {
    std::uint32_t start = 0;
    for (std::uint32_t position : lasso.prefix) {
        start = nodes[start].arrows.at(position).target;
    }
    std::uint32_t number = start;
    unsigned served = 0;
    bool owes = true;
    for (std::uint32_t position : lasso.cycle) {
        const Node& node = nodes[number];
        owes = owes && node.owed != 0;
        served |= servedBy(node, node.arrows.at(position));
        number = node.arrows[position].target;
    }
    return owes && served == bothThreads && number == start;
}

}  // namespace

TEST_CASE(Checker, countsStatesEdgesAndDepth) {
    const SearchResult result = search(grid(100), {});
    CPPUNIT_ASSERT_EQUAL(std::size_t{10'000}, result.progress.states);
    CPPUNIT_ASSERT_EQUAL(std::size_t{9'900}, result.edgesPerAction[1]);
    CPPUNIT_ASSERT_EQUAL(198, result.progress.depth);
    CPPUNIT_ASSERT(result.limitReached.empty());
}

TEST_CASE(Checker, findsTheShortestWayToABadState) {
    assertFinds({{{{1}, {3}}}, {{{2}}}, {{{3}}}, {.violated = theProperty}}, {1});
}

TEST_CASE(Checker, findsABadStepIntoAKnownState) {
    assertFinds({{{{1}}}, {{{1}, {.target = 0, .violated = theProperty}}}}, {0, 1});
}

TEST_CASE(Checker, findsARunThatComesToRestOwing) {
    assertFinds({{{{1}, {2}}, theProperty}, {}, {{}, theProperty}}, {1});
}

TEST_CASE(Checker, findsAThreadThatSpinsForEver) {
    assertFinds({{{{1}}}, {{{1}}, theProperty}}, {0}, {0});
}

TEST_CASE(Checker, ignoresACycleThatStarvesAnEnabledThread) {
    const std::vector<Node> nodes{
        {{{1, 0}, {2, 1}}, theProperty}, {{{0, 0}, {2, 1}}, theProperty}, {}};
    CPPUNIT_ASSERT(holds(nodes));
    CPPUNIT_ASSERT(!holds(nodes, Fairness::none));
}

TEST_CASE(Checker, findsOneWhereTheThreadIsSometimesDisabled) {
    assertFinds({{{{1, 0}, {2, 1}}, theProperty}, {{{0, 0}}, theProperty}, {}}, {}, {0, 0});
}

TEST_CASE(Checker, ignoresACycleThatPaysNowAndThen) {
    CPPUNIT_ASSERT(holds({{{{1}}, theProperty}, {{{0}}}}));
}

TEST_CASE(Checker, agreesWithTheDefinitionOfFairnessOnRandomGraphs) {
    int violated = 0;
    for (unsigned seed = 0; seed < 1000; ++seed) {
        std::mt19937 random(seed);
        const std::vector<Node> nodes = randomDrawing(random);
        const std::string message = "seed " + std::to_string(seed);
        const std::optional<std::size_t> distance = distanceToAFairCycle(nodes);
        const SearchResult result = search(Drawing(nodes), {});
        CPPUNIT_ASSERT_EQUAL_MESSAGE(message, distance.has_value(), !result.violations.empty());
        if (distance) {
            ++violated;
            CPPUNIT_ASSERT_EQUAL_MESSAGE(message, *distance, result.violations.at(0).prefix.size());
            CPPUNIT_ASSERT_MESSAGE(message, isFairAndOwesForEver(nodes, result.violations.at(0)));
        }
    }
    CPPUNIT_ASSERT(violated > 200 && violated < 800);
}

TEST_CASE(Checker, stopsAtEachLimitAndSaysWhich) {
    const std::vector<std::pair<Limits, std::string>> cases{
        {{.states = 1000}, "the limit of 1000 states"},
        {{.memoryBytes = 1 << 20}, "the limit of 1 MiB"},
        {{.seconds = 0}, "the limit of 0 seconds"},
    };
    for (const auto& [limits, message] : cases) {
        const SearchResult result = search(grid(60'000), {.limits = limits});
        CPPUNIT_ASSERT_EQUAL(message, result.limitReached);
        CPPUNIT_ASSERT(result.progress.unexpanded > 0 && result.violations.empty());
        CPPUNIT_ASSERT(result.progress.peakMemory <= limits.memoryBytes);
    }
}

TEST_CASE(Checker, stopsWhileItLooksForCyclesAndDoesNotPass) {
    constexpr std::uint32_t length = 100'000;
    const Drawing ring([](std::uint32_t number) {
        return Node{{{(number + 1) % length}}, theProperty};
    });
    std::atomic<bool> stop = false;
    const auto stopAfterLastState = [&](const Progress& progress) {
        stop = progress.unexpanded == 0;
    };
    const SearchResult result =
        search(ring, {.limits = {.stop = &stop}, .onProgress = stopAfterLastState});
    CPPUNIT_ASSERT_EQUAL(std::size_t{length}, result.progress.states);
    CPPUNIT_ASSERT_EQUAL(std::string("a request to stop"), result.limitReached);
    CPPUNIT_ASSERT(result.violations.empty());
}

TEST_CASE(Checker, stopsWhileItsIndexGrows) {
    const std::atomic<bool> stop = true;
    Deadline deadline({.stop = &stop});
    CPPUNIT_ASSERT_THROW(StateIndex().reserve(1'000'000, deadline), Deadline::Passed);
}

TEST_CASE(Checker, finishesAGraphThatJustFitsTheLimit) {
    CPPUNIT_ASSERT(search(grid(10), {.limits = {.states = 100}}).limitReached.empty());
    CPPUNIT_ASSERT(!search(grid(10), {.limits = {.states = 99}}).limitReached.empty());
}

TEST_CASE(Checker, takesRunningOutOfMemoryForALimit) {
    const Drawing exhausting([](std::uint32_t) -> Node { throw std::bad_alloc(); });
    CPPUNIT_ASSERT(!search(exhausting, {}).limitReached.empty());
}

TEST_CASE(Checker, tellsApartStatesOfOneHash) {
    Graph graph;
    StateIndex index;
    const std::vector<std::uint8_t> first{1};
    const std::vector<std::uint8_t> second{2};
    CPPUNIT_ASSERT_EQUAL(StateId{0}, index.findOrAdd(graph, first, 7, 0));
    CPPUNIT_ASSERT_EQUAL(StateId{1}, index.findOrAdd(graph, second, 7, 0));
    CPPUNIT_ASSERT_EQUAL(StateId{0}, index.findOrAdd(graph, first, 7, 0));
}

TEST_CASE(Checker, findsEveryStateAgainAfterItsIndexHasGrown) {
    constexpr std::uint32_t length = 5000;
    const Drawing thereAndBack([](std::uint32_t number) {
        return Node{{{(number + 1) % length}, {number / 2}}};
    });
    const SearchResult result = search(thereAndBack, {.limits = {.states = length}});
    CPPUNIT_ASSERT_EQUAL(std::size_t{length}, result.progress.states);
}

TEST_CASE(Checker, findsACycleForEachProperty) {
    const std::vector<Node> nodes{{{{1}, {2}}}, {{{1}}, 1}, {{{2}}, 2}};
    const SearchResult result = search(Drawing(nodes), {});
    CPPUNIT_ASSERT_EQUAL(std::size_t{2}, result.violations.size());
    CPPUNIT_ASSERT(result.violations.at(1).prefix == Path{1});
}

TEST_CASE(Checker, keepsTheFirstOfTwoBadStates) {
    assertFinds({{{{1}}}, {{{2}}, 0, theProperty}, {.violated = theProperty}}, {0});
}

TEST_CASE(Checker, stopsEarlyOnlyOnceAllThatItSeeksIsViolated) {
    const std::vector<Node> nodes{{{{1}}, 0, 1}, {{{2}}, 0, 2}, {{{3}}}, {}};
    const SearchResult result = search(Drawing(nodes), {.stopOnceViolated = 3});
    CPPUNIT_ASSERT_EQUAL(std::size_t{2}, result.violations.size());
    CPPUNIT_ASSERT_EQUAL(std::size_t{1}, result.progress.unexpanded);
}

TEST_CASE(Checker, reportsALimitOfTheSystemsOwn) {
    struct Cramped final : System {
        std::vector<std::uint8_t> initialState() const override { return {0}; }
        Expansion expand(const StateList& /*states*/) const override {
            Expansion expansion;
            expansion.sources.emplace_back();
            expansion.limitReached = "its own limit";
            return expansion;
        }
    };
    CPPUNIT_ASSERT_EQUAL(std::string("its own limit"), search(Cramped(), {}).limitReached);
}

TEST_CASE(Checker, countsATurnAmongItsOwnThreadsSteps) {
    const std::vector<Node> nodes{{{{1, 1}, {1, 0}, {1, 1}}}, {}};
    const Turn turn = search(Drawing(nodes), {}).graph.turnsAlong({2}).at(0);
    CPPUNIT_ASSERT(turn.thread == 1 && turn.choice == 1);
}
