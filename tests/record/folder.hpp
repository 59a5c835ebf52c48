// A temporary folder.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <system_error>

namespace purview::test {

class Folder {
public:
    Folder() { std::filesystem::create_directory(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string path(const std::string& name) const { return (path_ / name).string(); }
    void write(const std::string& name, const std::string& text) const {
        std::ofstream{path(name), std::ios::binary} << text;
    }
    [[nodiscard]] std::string text(const std::string& name) const {
        std::ostringstream all;
        all << std::ifstream{path(name), std::ios::binary}.rdbuf();
        return all.str();
    }
    [[nodiscard]] std::set<std::string> names() const {
        std::set<std::string> all;
        for (const auto& entry : std::filesystem::directory_iterator{path_})
            all.insert(entry.path().filename().string());
        return all;
    }

private:
    static std::filesystem::path new_path() {
        std::random_device random;
        return std::filesystem::temp_directory_path() /
               ("purview-" + std::to_string(random()) + std::to_string(random()));
    }

    std::filesystem::path path_ = new_path();
};

}  // namespace purview::test
