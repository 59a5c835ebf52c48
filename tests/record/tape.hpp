// A temporary file to record to.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <system_error>

#include "purview/engine.hpp"

namespace purview::test {

class Tape {
public:
    Tape() = default;
    Tape(const Tape&) = delete;
    Tape& operator=(const Tape&) = delete;
    ~Tape() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] Engine engine(unsigned threads = 1) const {
        return Engine::create({.threads = threads, .record_to = path_}).value();
    }
    [[nodiscard]] std::string text() const {
        std::ostringstream all;
        all << std::ifstream{path_, std::ios::binary}.rdbuf();
        return all.str();
    }

private:
    static std::string new_path() {
        std::random_device random;
        const std::string name = "purview-" + std::to_string(random()) + std::to_string(random()) + ".jsonl";
        return (std::filesystem::temp_directory_path() / name).string();
    }

    std::string path_ = new_path();
};

}  // namespace purview::test
