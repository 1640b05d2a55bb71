#include "formats/datum.h"

namespace yonder::formats {

std::optional<Datum> read_datum(Value written, DatumType type) {
  constexpr auto most = static_cast<std::int64_t>(max_datum_number);
  if (type == DatumType::boolean) return written.boolean();
  if (type == DatumType::integer) return written.integer(-most, most);
  if (type != DatumType::number) return written.text();
  // Read again, since a float has lost digits.
  if (!written.number(-max_datum_number, max_datum_number)) return std::nullopt;
  return parse_number(written.node().text);
}

}  // namespace yonder::formats
