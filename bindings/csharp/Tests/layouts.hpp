// What the assertions that Layouts.cs prints are written in.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "purview/purview.h"

/// A type's size, negative if it travels in a floating-point register.
template <class T>
inline constexpr int shape = static_cast<int>(sizeof(T)) * (std::is_floating_point_v<T> ? -1 : 1);
template <>
inline constexpr int shape<void> = 0;

/// Whether the result and then the parameters have these shapes.
template <int... Shapes, class Result, class... Parameters>
constexpr bool is_like(Result (* /*function*/)(Parameters...)) {
    return std::is_same_v<std::integer_sequence<int, Shapes...>,
                          std::integer_sequence<int, shape<Result>, shape<Parameters>...>>;
}
