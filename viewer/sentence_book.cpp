#include "viewer/sentence_book.hpp"

#include <algorithm>
#include <vector>

namespace purview::viewer {
namespace {

constexpr char player_mark = '\1', identity_mark = '\2', number_mark = '\3';
/// What an entry starts with. A change adds a bit for each number that was not as predicted.
constexpr std::uint64_t no_entry = 0, whole_entry = 1, change_entry = 2;
/// So that the error of a prediction is still exact in a double.
constexpr std::size_t most_digits = 14;
constexpr std::int64_t too_many_digits = 100'000'000'000'000;

constexpr bool is_decimal_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The digits at the front of `text`, and their fraction if they have one.
std::string_view leading_number(std::string_view text) {
    const auto end_of_digits = [text](std::size_t at) {
        while (at < text.size() && is_decimal_digit(text[at])) ++at;
        return at;
    };
    const std::size_t point = end_of_digits(0);
    const bool has_fraction = point + 1 < text.size() && text[point] == '.' && is_decimal_digit(text[point + 1]);
    return text.substr(0, has_fraction ? end_of_digits(point + 1) : point);
}

}  // namespace

void SentenceBook::take_number(std::string_view word) {
    const std::size_t point = std::min(word.find('.'), word.size());
    // The page writes a number without needless zeros.
    const bool is_padded = (point > 1 && word.front() == '0') || (point < word.size() && word.back() == '0');
    if (is_padded || word.size() > most_digits || number_count_ == most_numbers) {
        pattern_.append(word);
        return;
    }
    Decimal number{.places = point < word.size() ? word.size() - point - 1 : 0};
    for (const char letter : word) {
        if (letter != '.') number.digits = (number.digits * 10) + (letter - '0');
    }
    numbers_[number_count_++] = number;
    pattern_.push_back(number_mark);
}

void SentenceBook::split(const Pair& pair, std::string_view sentence) {
    const std::string player = std::to_string(pair.player.value), identity = std::to_string(pair.identity.value);
    pattern_.clear();
    number_count_ = 0;
    while (!sentence.empty()) {
        std::size_t words = 0;
        while (words < sentence.size() && !is_decimal_digit(sentence[words])) ++words;
        pattern_.append(sentence.substr(0, words));
        const std::string_view word = leading_number(sentence.substr(words));
        sentence.remove_prefix(words + word.size());
        if (word == player) {
            pattern_.push_back(player_mark);
        } else if (word == identity) {
            pattern_.push_back(identity_mark);
        } else if (!word.empty()) {
            take_number(word);
        }
    }
}

/// Writes nothing if a number does not fit the decimal places that the history keeps for it.
bool SentenceBook::write_change(History& history) const {
    std::array<std::int64_t, most_numbers> errors{};
    std::uint64_t mispredicted = 0;
    for (std::size_t nth = 0; nth < number_count_; ++nth) {
        auto [digits, places] = numbers_[nth];
        for (; places < history.places[nth] && digits < too_many_digits; ++places) digits *= 10;
        if (places != history.places[nth] || digits >= too_many_digits) return false;
        errors[nth] = digits - history.digits[nth] - history.steps[nth];
        if (errors[nth] != 0) mispredicted |= 1U << nth;
    }
    history.entries.whole(change_entry + mispredicted);
    for (std::size_t nth = 0; nth < number_count_; ++nth) {
        if (errors[nth] != 0) history.entries.integer(errors[nth]);
        history.steps[nth] += errors[nth];
        history.digits[nth] += history.steps[nth];
    }
    return true;
}

void SentenceBook::write_whole(History& history, std::uint32_t pattern) const {
    history.pattern = pattern;
    history.steps = {};
    history.entries.whole(whole_entry).whole(pattern);
    for (std::size_t nth = 0; nth < number_count_; ++nth) {
        const auto [digits, places] = numbers_[nth];
        history.entries.whole(places).whole(digits);
        history.digits[nth] = digits;
        history.places[nth] = static_cast<std::uint8_t>(places);
    }
}

void SentenceBook::add(const Pair& pair, std::uint32_t frame, std::string_view sentence) {
    split(pair, sentence);
    const std::uint32_t pattern = patterns_.place_of(pattern_);
    History& history = histories_[pair.player_number][pair.identity_number];
    const std::size_t size_before = history.entries.size();
    if (history.frames < frame) history.entries.whole(no_entry).whole(frame - history.frames);
    if (history.frames == 0 || history.pattern != pattern || !write_change(history)) write_whole(history, pattern);
    history.frames = frame + 1;
    bytes_ += history.entries.size() - size_before;
}

std::map<std::uint32_t, Bytes> SentenceBook::take_histories() {
    std::map<std::uint32_t, Bytes> by_player;
    for (const auto& [player, histories] : histories_) {
        std::vector<std::uint32_t> identities;
        identities.reserve(histories.size());
        for (const auto& [identity, history] : histories) identities.push_back(identity);
        std::ranges::sort(identities);
        Bytes& out = by_player[player].ascending(identities);
        for (const std::uint32_t identity : identities) out.text(histories.at(identity).entries.data());
    }
    histories_.clear();
    bytes_ = 0;
    return by_player;
}

}  // namespace purview::viewer
