// A temporary file to record to.
#pragma once

#include <string>

#include "purview/engine.hpp"
#include "tests/record/folder.hpp"

namespace purview::test {

class Tape {
public:
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] Engine engine(unsigned threads = 1) const {
        return Engine::create({.threads = threads, .record_to = path_}).value();
    }
    [[nodiscard]] std::string text() const { return folder_.text(name); }

private:
    static constexpr const char* name = "tape.jsonl";

    Folder folder_;
    std::string path_ = folder_.path(name);
};

}  // namespace purview::test
