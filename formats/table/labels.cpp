#include "formats/table/labels.hpp"

#include <algorithm>
#include <utility>

#include "formats/input_error.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

/// The same for spellings that a person would take for one name, and in natural order.
std::string likeness_of(const std::string& name) {
    std::string likeness = folded(name);
    if (likeness.ends_with('.')) likeness.pop_back();
    return natural_key(likeness);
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
    struct Spelling {
        std::string likeness;
        const std::string* text;
        Name name;
    };
    const bool loose = match == NameMatch::loose;
    std::vector<Spelling> spellings;
    spellings.reserve(named_.size());
    for (const auto& [text, name] : named_) spellings.push_back({likeness_of(text), &text, name});
    // Where spellings merge, the commonest comes first and is the one shown.
    std::ranges::sort(spellings, [loose](const Spelling& a, const Spelling& b) {
        if (a.likeness != b.likeness) return a.likeness < b.likeness;
        return loose && a.name.uses != b.name.uses ? a.name.uses > b.name.uses : *a.text < *b.text;
    });

    std::vector<std::uint64_t> numbers(size());
    for (const auto& [number, ticket] : numbered_) numbers[ticket] = number;
    std::uint64_t last = 0;
    const Spelling* previous = nullptr;
    for (const Spelling& spelling : spellings) {
        const bool alike = previous != nullptr && previous->likeness == spelling.likeness;
        if (alike && !match) {
            lines.fail(spelling.name.first_line, "the " + name_of(role) + " " + in_quotes(*spelling.text) +
                                                     " is nearly " + in_quotes(*previous->text) + " of line " +
                                                     std::to_string(previous->name.first_line) +
                                                     "; --names loose takes them as one, and --names exact as two");
        }
        if (!alike || !loose) {
            while (numbered_.contains(++last)) continue;
            labels.names.emplace(last, *spelling.text);
        }
        numbers[spelling.name.ticket] = last;
        previous = &spelling;
    }
    *this = {};

    std::vector<std::uint64_t>& distinct = labels.numbers = numbers;
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    std::vector<std::uint32_t> places(numbers.size());
    std::ranges::transform(numbers, places.begin(), [&](std::uint64_t number) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(distinct, number) - distinct.begin());
    });
    return places;
}

}  // namespace purview::formats
