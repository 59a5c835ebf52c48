// Edits that leave JSON and tables well formed, which libFuzzer's own seldom do.
#pragma once

#include <string>

namespace purview::fuzz {

/// Makes a number extreme, puts one word or value in the place of another, or repeats, moves or drops a line.
void edit_text(std::string& text, unsigned seed);

}  // namespace purview::fuzz
