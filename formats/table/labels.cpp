#include "formats/table/labels.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "formats/input_error.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

/// The same for spellings that a person would take for one name. It sorts digits by value: "npc9" is before "npc10".
std::string likeness_of(const std::string& name) {
    static const RE2 next_run{R"((\D*)0*(\d+))"};
    std::string text = folded(name), key;
    if (text.ends_with('.')) text.pop_back();
    re2::StringPiece rest{text};
    // Each run is led by its length, which takes two bytes.
    for (std::string letters, digits; RE2::Consume(&rest, next_run, &letters, &digits);)
        key.append(letters)
            .append({'0', static_cast<char>(digits.size() / 256), static_cast<char>(digits.size() % 256)})
            .append(digits);
    return key.append(rest.data(), rest.size()).append(1, '\0').append(text);
}

}  // namespace

std::uint32_t LabelBook::ticket(Label label, std::size_t line) {
    const Name fresh{static_cast<std::uint32_t>(size()), static_cast<std::uint32_t>(line)};
    if (label.name.empty()) return numbered_.try_emplace(label.number, fresh.ticket).first->second;
    Name& entry = named_.try_emplace(std::move(label.name), fresh).first->second;
    ++entry.uses;
    return entry.ticket;
}

std::vector<std::uint32_t> LabelBook::close(Labels& labels, Role role, std::optional<NameMatch> match,
                                            const TableLines& lines) {
    // By likeness. Where spellings merge, the commonest comes first and is the one shown.
    const bool loose = match == NameMatch::loose;
    std::map<std::string, std::map<std::pair<std::int64_t, std::string_view>, Name>> spellings;
    for (const auto& [text, name] : named_) spellings[likeness_of(text)][{loose ? -name.uses : 0, text}] = name;

    std::vector<std::uint64_t> numbers(size());
    for (const auto& [number, ticket] : numbered_) numbers[ticket] = labels.numbers.emplace_back(number);
    std::uint64_t last = 0;
    for (const auto& [likeness, alike] : spellings) {
        const auto& [first_key, first] = *alike.begin();
        for (const auto& [key, name] : alike) {
            if (&name != &first && !match) {
                lines.fail(name.first_line, "the " + name_of(role) + " " + in_quotes(key.second) + " is nearly " +
                                                in_quotes(first_key.second) + " of line " +
                                                std::to_string(first.first_line) +
                                                "; --names loose takes them as one, and --names exact as two");
            }
            if (&name == &first || !loose) {
                while (numbered_.contains(++last)) continue;
                labels.names.emplace(labels.numbers.emplace_back(last), key.second);
            }
            numbers[name.ticket] = last;
        }
    }
    *this = {};

    std::ranges::sort(labels.numbers);
    std::vector<std::uint32_t> places(numbers.size());
    std::ranges::transform(numbers, places.begin(), [&](std::uint64_t number) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(labels.numbers, number) - labels.numbers.begin());
    });
    return places;
}

}  // namespace purview::formats
