#pragma once

#include <cstddef>

namespace yonder {

constexpr std::size_t cache_line_bytes = 64;

// Starts to bring it into the cache, and does not wait. Any address will do.
inline void prefetch_line(const void* address) {
  __builtin_prefetch(address);
  // Without this, g++ drops the calls to a function that only prefetches, as having no effect.
  asm volatile("");
}

template <class T>
void prefetch(const T& object) {
  const auto* bytes = reinterpret_cast<const char*>(&object);
  for (std::size_t at = 0; at < sizeof(T); at += cache_line_bytes) prefetch_line(bytes + at);
  if constexpr (alignof(T) < sizeof(T) && alignof(T) < cache_line_bytes)
    prefetch_line(bytes + sizeof(T) - 1);
}

}  // namespace yonder
