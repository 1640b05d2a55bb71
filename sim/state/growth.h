#pragma once

#include <vector>

namespace yonder {

// Call it before adding to a table that has an item for each person. Doubling would leave such a
// table a quarter empty on average.
template <class T>
void make_room(std::vector<T>& table) {
  if (table.size() == table.capacity()) table.reserve(table.size() + table.size() / 16 + 8);
}

}  // namespace yonder
