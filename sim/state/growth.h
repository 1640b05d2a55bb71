#pragma once

#include <cstddef>
#include <vector>

namespace yonder {

// Call it before adding to a table that has an item for each person. Doubling would leave such a
// table a quarter empty on average.
template <class T>
void make_room(std::vector<T>& table, std::size_t by_one_part_in = 16) {
  if (table.size() == table.capacity())
    table.reserve(table.size() + table.size() / by_one_part_in + 8);
}

}  // namespace yonder
