// Game engines often turn on flush-to-zero or floating-point traps. Neither may change a delta.
#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace purview::detail {

/// Gives this thread the default floating-point environment for as long as it lives.
class DefaultFloatEnvironment {
public:
    DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
    DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

#if defined(__SSE2__) || defined(_M_X64)
    // <cfenv> would also save the x87 unit, which costs more than most calls to the engine.
    DefaultFloatEnvironment() {
        if (differs()) _mm_setcsr(standard);
    }
    ~DefaultFloatEnvironment() {
        if (differs()) _mm_setcsr(saved_);
    }

private:
    static constexpr unsigned standard = 0x1F80, status_flags = 0x3F;
    [[nodiscard]] bool differs() const { return (saved_ & ~status_flags) != standard; }
    unsigned saved_ = _mm_getcsr();
#else
    DefaultFloatEnvironment() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_{};
#endif
};

}  // namespace purview::detail
