#pragma once

#include <filesystem>

#include "model/proof/obligations.hpp"

// The folder of `tpe prove --smt`. Files that the command did not write are never touched.
namespace tpe::proof {

// Makes the folder, and removes an earlier run's obligations, which would pass for this one's.
void clearSmtFolder(const std::filesystem::path& folder);

void writeSmtFolder(const std::filesystem::path& folder,
                    const std::vector<model::proof::LemmaProof>& proved);

}  // namespace tpe::proof
