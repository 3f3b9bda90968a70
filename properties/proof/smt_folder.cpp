#include "properties/proof/smt_folder.hpp"

#include "model/proof/script.hpp"
#include "model/scenario/read_file.hpp"
#include "properties/report/files.hpp"

namespace tpe::proof {

void clearSmtFolder(const std::filesystem::path& folder) {
    using model::proof::obligationHeading;
    create_directories(folder);
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file() && entry.path().extension() == ".smt2" &&
            model::readFile(entry.path(), obligationHeading.size())
                .starts_with(obligationHeading)) {
            remove(entry.path());
        }
    }
}

void writeSmtFolder(const std::filesystem::path& folder,
                    const std::vector<model::proof::LemmaProof>& proved) {
    for (const auto& [name, text] : obligationFiles(proved)) {
        if (!reports::writeIfAbsent(folder / name, text)) {
            throw std::runtime_error("--smt would overwrite " + (folder / name).string() +
                                     ", which it did not write; name another folder");
        }
    }
}

}  // namespace tpe::proof
