#pragma once

#include <string>

#include "model/proof/logic/term.hpp"

// SMT-LIB 2.6.
namespace tpe::model::proof {

// Declares all that the terms made so far refer to.
std::string smtDeclarations();

std::string smtTextOf(Term term);

}  // namespace tpe::model::proof
