#include "formats/cells.h"

#include <fmt/core.h>

namespace yonder::formats {

bool read_cells(Fields& fields, float& cell_m, float& view_m) {
  // Bounds the cells that one player keeps near.
  constexpr float max_cells_in_view = 8;
  const Value cell = fields.optional("cell");
  const Value view = fields.optional("view");
  cell_m = cell.number(4, 100'000).value_or(cell_m);
  view_m = view.number(1, 100'000).value_or(view_m);
  if (view_m <= cell_m * max_cells_in_view) return true;
  (view ? view : cell)
      .error(fmt::format("a view of {} m spans more than {} cells of {} m", view_m,
                         max_cells_in_view, cell_m));
  return false;
}

}  // namespace yonder::formats
