add_library(tpe_future_model STATIC actions.cpp model.cpp properties.cpp)
target_link_libraries(tpe_future_model PUBLIC tpe_model tpe_future_text)

# What reads a file or writes words is not worth optimising.
add_library(tpe_future_text STATIC describe.cpp scenario.cpp)
target_link_libraries(tpe_future_text PRIVATE tpe_future_model fmt::fmt)
target_compile_options(tpe_future_text PRIVATE -O0)
