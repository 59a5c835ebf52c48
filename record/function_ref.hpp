// Until C++26 has `std::function_ref`.
#pragma once

namespace purview::record {

/// Refers to a function without arguments. A rare path that takes one is compiled once, and not into each caller.
template <class Result>
class FunctionRef {
public:
    template <class Function>
    explicit FunctionRef(const Function& function)
        : function_{&function},
          call_{[](const void* erased) -> Result { return (*static_cast<const Function*>(erased))(); }} {}

    Result operator()() const { return call_(function_); }

private:
    const void* function_;
    Result (*call_)(const void*);
};

}  // namespace purview::record
