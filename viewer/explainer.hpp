// Gets many sentences from an engine at once. They are most of a capture's work, and reads may share an engine.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "purview/engine.hpp"
#include "viewer/sentence_book.hpp"

namespace purview::viewer {

/// What the page keeps of an `Explanation`.
struct Explained {
    std::string sentence;
    std::optional<BlockedRay> blocked;
};

/// In the order of `pairs`, on up to `threads` threads. Where a custom rule throws, the sentence is the engine's
/// message.
[[nodiscard]] std::vector<Explained> explain_all(const Engine& engine, std::span<const SentenceBook::Pair> pairs,
                                                 unsigned threads);

}  // namespace purview::viewer
