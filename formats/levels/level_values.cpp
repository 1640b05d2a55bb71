#include "formats/levels/level_values.h"

#include "formats/levels/obj.h"
#include "formats/yaml_maps.h"

namespace yonder::formats {

std::optional<Vec3> read_level_point(Value written) {
  return read_triple(written, -max_level_coordinate_m, max_level_coordinate_m);
}

std::optional<Box> read_level_box(Fields& fields, std::optional<Vec3> fallback_size) {
  const std::optional<Vec3> at = read_level_point(fields.required("at"));
  const Value written = fallback_size ? fields.optional("size") : fields.required("size");
  const std::optional<Vec3> size =
      written ? read_triple(written, 0, 2 * max_level_coordinate_m) : fallback_size;
  if (!at || !size) return std::nullopt;
  return Box{*at - Vec3{size->x / 2, level_box_sink_m, size->z / 2},
             *at + Vec3{size->x / 2, size->y, size->z / 2}};
}

Vec3 base_of(const Box& box) {
  return {box.centre().x, box.min.y + level_box_sink_m, box.centre().z};
}

}  // namespace yonder::formats
