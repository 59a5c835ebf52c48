#include "viewer/explainer.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>

namespace purview::viewer {

std::vector<Explained> explain_all(const Engine& engine, std::span<const SentenceBook::Pair> pairs, unsigned threads) {
    // Fewer would not pay for starting a thread.
    constexpr std::size_t pairs_a_thread = 128, pairs_a_turn = 16;
    std::vector<Explained> answers(pairs.size());
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t first = 0; (first = next.fetch_add(pairs_a_turn)) < pairs.size();) {
            for (std::size_t at = first; at < std::min(first + pairs_a_turn, pairs.size()); ++at) {
                const Result<Explanation> answer = engine.explain(pairs[at].player, pairs[at].identity);
                if (answer.code() == StatusCode::rule_threw) {
                    answers[at].sentence = answer.message();
                } else {
                    answers[at] = {answer.value().sentence, answer.value().blocked};
                }
            }
        }
    };
    std::vector<std::future<void>> helpers;
    // One that cannot get a thread is deferred, and then finds nothing left to do.
    while (helpers.size() + 1 < std::min<std::size_t>(threads, pairs.size() / pairs_a_thread))
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_turns));
    take_turns();
    for (std::future<void>& helper : helpers) helper.get();
    return answers;
}

}  // namespace purview::viewer
