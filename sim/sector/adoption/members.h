// The members of a plain struct, found by the compiler. No list has to be kept, so none can lack
// one.
#pragma once

#include <cstddef>
#include <type_traits>

namespace yonder::adoption {

struct Anything {
  template <class T>
  operator T() const;
};

// The most initialisers that it takes. Each member but the first must be able to do without one.
template <class T, class... Others>
consteval std::size_t count_members() {
  if constexpr (requires { T{Anything{}, Others{}...}; })
    return count_members<T, Others..., Anything>();
  else
    return sizeof...(Others);
}

#define YONDER_CASE(number, ...)     \
  if constexpr (count == (number)) { \
    auto& [__VA_ARGS__] = value;     \
    visit_all(__VA_ARGS__);          \
  }
#define YONDER_FOUR(x) x##1, x##2, x##3, x##4
#define YONDER_EIGHT(x) YONDER_FOUR(x), YONDER_FOUR(x##0)
#define YONDER_FOUR_MORE(before, x, ...)                   \
  YONDER_CASE((before) + 1, __VA_ARGS__, x##1)             \
  YONDER_CASE((before) + 2, __VA_ARGS__, x##1, x##2)       \
  YONDER_CASE((before) + 3, __VA_ARGS__, x##1, x##2, x##3) \
  YONDER_CASE((before) + 4, __VA_ARGS__, YONDER_FOUR(x))
#define YONDER_EIGHT_MORE(before, x, ...)  \
  YONDER_FOUR_MORE(before, x, __VA_ARGS__) \
  YONDER_FOUR_MORE((before) + 4, x##0, __VA_ARGS__, YONDER_FOUR(x))

// Calls `visit` with each member in turn.
template <class T>
void for_each_member(T& value, auto&& visit) {
  constexpr std::size_t count = count_members<std::remove_const_t<T>>();
  static_assert(count > 0 && count <= 41, "add a line below, or split the struct");
  const auto visit_all = [&](auto&... members) { (visit(members), ...); };
  YONDER_CASE(1, a)
  YONDER_EIGHT_MORE(1, b, a)
  YONDER_EIGHT_MORE(9, c, a, YONDER_EIGHT(b))
  YONDER_EIGHT_MORE(17, d, a, YONDER_EIGHT(b), YONDER_EIGHT(c))
  YONDER_EIGHT_MORE(25, e, a, YONDER_EIGHT(b), YONDER_EIGHT(c), YONDER_EIGHT(d))
  YONDER_EIGHT_MORE(33, f, a, YONDER_EIGHT(b), YONDER_EIGHT(c), YONDER_EIGHT(d), YONDER_EIGHT(e))
}

#undef YONDER_EIGHT_MORE
#undef YONDER_FOUR_MORE
#undef YONDER_EIGHT
#undef YONDER_FOUR
#undef YONDER_CASE

}  // namespace yonder::adoption
