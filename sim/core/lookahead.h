// A large sector does not fit in the cache, so a loop over its bodies would mostly wait for memory.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/core/cache.h"

namespace yonder {

// Visits each item in order. Before that the fetchers have had it in turn, a few items apart, so
// each may read what the one before has asked for. They only prefetch.
void visit_with_lookahead(auto&& items, auto&& visit, const auto&... fetchers) {
  constexpr std::size_t items_apart = 4;
  const std::size_t count = items.size();
  for (std::size_t at = 0; at < count; ++at) {
    std::size_t ahead = at + (sizeof...(fetchers) + 1) * items_apart;
    const auto fetch_with = [&](const auto& fetcher) {
      ahead -= items_apart;
      if (ahead < count) fetcher(items[ahead]);
    };
    (fetch_with(fetchers), ...);
    visit(items[at]);
  }
}

// The line in which each begins.
void prefetch_heads(const auto&... members) {
  (prefetch_line(&members), ...);
}

template <class T>
void prefetch_all(const std::vector<T>& items) {
  const auto* bytes = reinterpret_cast<const char*>(items.data());
  for (std::size_t at = 0; at < items.size() * sizeof(T); at += cache_line_bytes)
    prefetch_line(bytes + at);
}

}  // namespace yonder
