// Game engines often turn on flush-to-zero or floating-point traps. Neither may change a delta.
#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace purview::detail {

/// Gives this thread other floating-point flags for as long as it lives.
class FloatEnvironment {
public:
    FloatEnvironment(const FloatEnvironment&) = delete;
    FloatEnvironment& operator=(const FloatEnvironment&) = delete;

#if defined(__SSE2__) || defined(_M_X64)
    // <cfenv> would also save the x87 unit, which costs more than most calls to the engine.
    using Flags = unsigned;
    static Flags current() { return _mm_getcsr(); }

    explicit FloatEnvironment(Flags wanted = standard) : differs_{((saved_ ^ wanted) & ~status_flags) != 0} {
        if (differs_) _mm_setcsr(wanted);
    }
    ~FloatEnvironment() {
        if (differs_) _mm_setcsr(saved_);
    }

private:
    static constexpr Flags standard = 0x1F80, status_flags = 0x3F;
    Flags saved_ = current();
    bool differs_;
#else
    using Flags = std::fenv_t;
    static Flags current() {
        Flags flags{};
        std::fegetenv(&flags);
        return flags;
    }

    FloatEnvironment() { std::fesetenv(FE_DFL_ENV); }
    explicit FloatEnvironment(const Flags& wanted) { std::fesetenv(&wanted); }
    ~FloatEnvironment() { std::fesetenv(&saved_); }

private:
    Flags saved_ = current();
#endif
};

/// The flags that all of the engine's arithmetic needs.
class DefaultFloatEnvironment : FloatEnvironment {};

}  // namespace purview::detail
