#pragma once

#include <stdexcept>

namespace tpe::model {

// A file that cannot be used. The message reads "FILE: PLACE: CAUSE".
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace tpe::model
