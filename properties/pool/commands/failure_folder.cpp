#include "properties/pool/commands/failure_folder.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "properties/pool/commands/failure_file.hpp"
#include "properties/report/files.hpp"

namespace tpe::commands {
namespace {

bool holdsTheSameSetup(const std::string& path, exploration::Failure failure) {
    if (!std::filesystem::is_regular_file(path)) {
        return false;
    }
    try {
        const exploration::Failure earlier = exploration::readFailure(path);
        failure.schedule = earlier.schedule;
        return toJson(earlier) == toJson(failure);
    } catch (const model::BadInput&) {
        return false;
    }
}

}  // namespace

std::string fileNameOf(const exploration::Failure& failure, const std::string& stem) {
    return fmt::format("{}.{}.{}.failure.json", stem, nameOf(failure.subject->semantics()),
                       failure.violation);
}

FailureFolder::FailureFolder(std::string path) : path_(std::move(path)) {
    if (std::filesystem::exists(path_) && !std::filesystem::is_directory(path_)) {
        throw std::runtime_error("--save-to needs a folder, and " + path_ + " is a file");
    }
}

std::string FailureFolder::save(const exploration::Failure& failure, const std::string& stem) {
    const std::string text = toJson(failure);
    std::filesystem::create_directories(path_);
    for (int number = 1;; ++number) {
        const std::string numbered = number == 1 ? stem : fmt::format("{}-{}", stem, number);
        std::string path = std::filesystem::path(path_) / fileNameOf(failure, numbered);
        if (saved_.contains(path)) {
            continue;
        }
        if (holdsTheSameSetup(path, failure)) {
            reports::writeWhole(path, text);
        } else if (!reports::writeIfAbsent(path, text)) {
            continue;
        }
        saved_.insert(path);
        return path;
    }
}

}  // namespace tpe::commands
