#include "sim/state/codec.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <type_traits>

#include "sim/state/world.h"

namespace yonder {
namespace {

using Json = nlohmann::json;

template <class Definition>
const Catalog<Definition>& catalog_of(const World& world) {
  return std::get<const Catalog<Definition>&>(std::tie(
      world.atlas.maps, world.atlas.places, world.kinds, world.pools, world.roles, world.spawns));
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>;

struct Writer {
  const World& world;

  static Json write(RecordId id) { return id ? Json(id.value) : Json(); }
  static Json write(GameTime time) { return time == never ? Json() : Json(time.ms); }

  template <class Definition>
  Json write(Ref<Definition> ref) const {
    return ref ? Json(catalog_of<Definition>(world)[ref].name) : Json();
  }

  template <class T>
  Json write(const std::vector<T>& items) const {
    Json list = Json::array();
    for (const T& item : items) list.push_back(write(item));
    return list;
  }

  template <class T>
  Json write(const T& value) const {
    if constexpr (Scalar<T>) {
      return value;
    } else {
      Json object = Json::object();
      auto field = [&](const char* name, const auto& member) { object[name] = write(member); };
      T::fields(value, field);
      return object;
    }
  }
};

struct Reader {
  const World& world;

  static void read(const Json& json, RecordId& id) {
    id = json.is_null() ? RecordId{} : RecordId{json.get<std::uint64_t>()};
  }
  static void read(const Json& json, GameTime& time) {
    time = json.is_null() ? never : GameTime{json.get<std::int64_t>()};
  }

  template <class Definition>
  void read(const Json& json, Ref<Definition>& ref) const {
    if (json.is_null()) return;
    ref = catalog_of<Definition>(world).find(json.get<std::string>());
    if (!ref) throw DecodeError(fmt::format("the world has no {}", json.dump()));
  }

  template <class T>
  void read(const Json& json, std::vector<T>& items) const {
    if (!json.is_array()) throw DecodeError("a list was expected");
    for (const Json& item : json) read(item, items.emplace_back());
  }

  template <class T>
  void read(const Json& json, T& value) const {
    if constexpr (Scalar<T>) {
      json.get_to(value);
    } else {
      auto field = [&](const char* name, auto& member) {
        try {
          read(json.at(name), member);
        } catch (const std::exception& error) {
          throw DecodeError(fmt::format("{}: {}", name, error.what()));
        }
      };
      T::fields(value, field);
    }
  }
};

// Reads the alternative for which `is_it` holds.
template <class Variant, std::size_t Index = 0>
Variant read_alternative(const World& world, const std::string& text, const auto& is_it) {
  if constexpr (Index == std::variant_size_v<Variant>) {
    throw DecodeError("this version does not know its kind");
  } else {
    std::variant_alternative_t<Index, Variant> value;
    if (!is_it(value)) return read_alternative<Variant, Index + 1>(world, text, is_it);
    Reader{world}.read(Json::parse(text, nullptr, /*allow_exceptions=*/false), value);
    return value;
  }
}

template <class T>
std::string write_text(const World& world, const T& value) {
  // A name with broken UTF-8 must not stop a commit.
  return Writer{world}.write(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class T>
std::vector<std::string> field_names() {
  std::vector<std::string> names;
  auto field = [&](const char* name, const auto&) { names.emplace_back(name); };
  const T blank;
  T::fields(blank, field);
  return names;
}

}  // namespace

std::string_view table_of(RecordType type) {
  switch (type) {
    case RecordType::player: return "players";
    case RecordType::person: return "people";
    case RecordType::monster: return "monsters";
    case RecordType::post: return "posts";
    case RecordType::pool: return "pools";
    case RecordType::death: return "deaths";
    case RecordType::act: return "acts";
    case RecordType::none: break;
  }
  return {};
}

std::vector<std::string> columns_of(RecordType type) {
  switch (type) {
    case RecordType::player: return field_names<PlayerRecord>();
    case RecordType::person: return field_names<PersonRecord>();
    case RecordType::monster: return field_names<MonsterRecord>();
    case RecordType::post: return field_names<PostRecord>();
    case RecordType::pool: return field_names<PoolRecord>();
    case RecordType::death: return field_names<Death>();
    case RecordType::act: return field_names<Act>();
    case RecordType::none: break;
  }
  return {};
}

Row encode(const World& world, const Record& record) {
  return std::visit([&](const auto& typed) { return Row{typed.id, write_text(world, typed)}; },
                    record);
}

Row encode(const World& world, const Death& death) {
  return {death.id, write_text(world, death)};
}

Row encode(const World& world, const Act& act) {
  return {act.id, write_text(world, act)};
}

MailRow encode(const World& world, const Mail& mail) {
  MailRow row{.id = mail.id, .to_record = mail.to_record, .at = mail.at};
  if (mail.to_sector) row.to_sector = world.atlas.sectors[mail.to_sector].name;
  std::visit(
      [&](const auto& message) {
        row.kind = message.kind;
        row.json = write_text(world, message);
      },
      mail.message);
  return row;
}

std::string encode(const World& world, std::span<const CellKey> cells) {
  return write_text(world, std::vector(cells.begin(), cells.end()));
}

Record decode(const World& world, const Row& row) {
  return read_alternative<Record>(world, row.json,
                                  [&](const auto& record) { return record.type == row.id.type(); });
}

Mail decode(const World& world, const MailRow& row) {
  return {.id = row.id,
          .to_sector = world.atlas.sectors.find(row.to_sector),
          .to_record = row.to_record,
          .at = row.at,
          .message = read_alternative<Message>(
              world, row.json, [&](const auto& message) { return message.kind == row.kind; })};
}

}  // namespace yonder
