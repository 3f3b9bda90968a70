#pragma once

#include <string_view>

namespace tpe::model {

// A fault of Java's, under its name in the manual.
struct KnownFault {
    std::string_view id;      // "R1"
    std::string_view name;    // "stranded task"
    std::string_view cause;   // One sentence.
    std::string_view remedy;  // Whole sentences: for this library, and for Java.
};

}  // namespace tpe::model
