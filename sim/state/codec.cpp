#include "sim/state/codec.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <type_traits>

#include "sim/state/json_numbers.h"
#include "sim/state/world.h"

namespace yonder {
namespace {

using Json = nlohmann::json;

template <class Definition>
const Catalog<Definition>& catalog_of(const World& world) {
  return std::get<const Catalog<Definition>&>(
      std::tie(world.atlas.sectors, world.atlas.portals, world.skills, world.atlas.maps,
               world.atlas.places, world.kinds, world.pools, world.roles, world.spawns, world.items,
               world.commands, world.events, world.topics));
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>;

struct Writer {
  const World& world;

  static Json write(RecordId id) { return id ? Json(id.value) : Json(); }
  static Json write(GameTime time) { return time == never ? Json() : Json(time.ms); }
  static Json write(Vec3 point) { return {point.x, point.y, point.z}; }

  template <class Definition>
  Json write(Ref<Definition> ref) const {
    const Catalog<Definition>& catalog = catalog_of<Definition>(world);
    return catalog.has(ref) ? Json(catalog[ref].name) : Json();
  }

  static Json write(const Datum& datum) {
    return std::visit([](const auto& it) { return Json(it); }, datum);
  }

  template <class... Alternatives>
  Json write(const std::variant<Alternatives...>& either) const {
    return std::visit([this](const auto& it) { return Json{{it.kind, this->write(it)}}; }, either);
  }

  template <class T>
  Json write(const std::vector<T>& items) const {
    Json list = Json::array();
    for (const T& item : items) list.push_back(write(item));
    return list;
  }

  template <class T>
  Json write(const Rare<T>& rare) const {
    return write(std::vector<T>(rare.begin(), rare.end()));
  }

  template <class T>
  Json write(const RareList<T>& list) const {
    return write(std::vector<T>(list.begin(), list.end()));
  }

  template <class T>
  Json write(const T& value) const {
    if constexpr (Scalar<T>) {
      return value;
    } else {
      Json object = Json::object();
      [[maybe_unused]] auto field = [&](const char* name, const auto& member) {
        object[name] = write(member);
      };
      if constexpr (!std::is_empty_v<T>) T::fields(value, field);
      return object;
    }
  }
};

struct Reader {
  const World& world;
  std::vector<std::string>* lost = nullptr;

  static void read(const Json& json, RecordId& id) {
    id = json.is_null() ? RecordId{} : RecordId{whole_number<std::uint64_t>(json)};
  }
  static void read(const Json& json, GameTime& time) {
    time = json.is_null() ? never : GameTime{whole_number<std::int64_t>(json)};
  }
  // JSON has no number that is not finite, so one was written as null.
  static void read(const Json& json, Vec3& point) {
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = json.at(axis).is_null() ? NAN : json.at(axis).get<float>();
  }

  static void read(const Json& json, Datum& datum) {
    if (json.is_boolean())
      datum = json.get<bool>();
    else if (json.is_number_integer())
      datum = json.get<std::int64_t>();
    else if (json.is_string())
      datum = json.get<std::string>();
    else
      datum = json.is_null() ? NAN : json.get<double>();
  }

  // Reads the alternative for which `is_it` holds.
  template <class... Alternatives>
  void read_one_of(const Json& json, std::variant<Alternatives...>& either,
                   const auto& is_it) const {
    const auto read_if_it = [&]<class T>(T value) {
      if (!is_it(value)) return false;
      this->read(json, value);
      either = std::move(value);
      return true;
    };
    if (!(read_if_it(Alternatives{}) || ...))
      throw DecodeError("this version does not know its kind");
  }

  template <class... Alternatives>
  void read(const Json& json, std::variant<Alternatives...>& either) const {
    if (!json.is_object() || json.size() != 1) throw DecodeError("one kind was expected");
    read_one_of(json.front(), either,
                [&](const auto& it) { return it.kind == json.begin().key(); });
  }

  template <class Definition>
  void read(const Json& json, Ref<Definition>& ref) const {
    if (json.is_null()) return;
    ref = catalog_of<Definition>(world).find(json.get<std::string>());
    if (ref) return;
    // A record can be given another kind, map or home. Without its role, pool or spawn it is
    // nothing.
    constexpr bool replaceable = std::is_same_v<Definition, KindDef> ||
                                 std::is_same_v<Definition, MapDef> ||
                                 std::is_same_v<Definition, PlaceDef>;
    if (!replaceable || !lost) throw DecodeError(fmt::format("the world has no {}", json.dump()));
    lost->push_back(json.dump());
  }

  template <class T>
  void read(const Json& json, std::vector<T>& items) const {
    if (!json.is_array()) throw DecodeError("a list was expected");
    for (const Json& item : json) read(item, items.emplace_back());
  }

  template <class T>
  void read(const Json& json, Rare<T>& rare) const {
    if (!json.is_array() || json.size() > 1)
      throw DecodeError("a list of one at most was expected");
    if (!json.empty()) read(json.front(), rare.emplace());
  }

  template <class T>
  void read(const Json& json, RareList<T>& list) const {
    if (json != Json::array()) read(json, list.change());
  }

  template <class T>
  void read(const Json& json, T& value) const {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(whole_number<std::underlying_type_t<T>>(json));
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      value = whole_number<T>(json);
    } else if constexpr (Scalar<T>) {
      json.get_to(value);
    } else if constexpr (!std::is_empty_v<T>) {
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

// What cannot be parsed has no fields, which is the error that the reader then gives.
Json parse(const std::string& text) {
  return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

Record read_record(const Reader& reader, const Row& row) {
  Record record;
  reader.read_one_of(parse(row.json), record,
                     [&](const auto& it) { return it.type == row.id.type(); });
  return record;
}

template <class T>
T read_text(const World& world, const std::string& json) {
  T value;
  Reader{world}.read(parse(json), value);
  return value;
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
    case RecordType::flags: return "flags";
    case RecordType::container: return "containers";
    case RecordType::party: return "parties";
    case RecordType::event: return "events";
    case RecordType::news: return "news";
    case RecordType::scenario: return "scenarios";
    case RecordType::gazette: return "gazettes";
    case RecordType::round: return "rounds";
    case RecordType::inquest: return "inquests";
    case RecordType::death: return "deaths";
    case RecordType::succession: return "successions";
    case RecordType::act: return "acts";
    case RecordType::minion:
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
    case RecordType::flags: return field_names<FlagsRecord>();
    case RecordType::event: return field_names<EventRecord>();
    case RecordType::news: return field_names<NewsRecord>();
    case RecordType::scenario: return field_names<ScenarioRecord>();
    case RecordType::gazette: return field_names<GazetteRecord>();
    case RecordType::round: return field_names<RoundRecord>();
    case RecordType::inquest: return field_names<InquestRecord>();
    case RecordType::death: return field_names<Death>();
    case RecordType::succession: return field_names<Succession>();
    case RecordType::act: return field_names<Act>();
    case RecordType::container: return field_names<ContainerRecord>();
    case RecordType::party: return field_names<PartyRecord>();
    case RecordType::minion:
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

Row encode(const World& world, const Succession& succession) {
  return {succession.id, write_text(world, succession)};
}

Row encode(const World& world, const Act& act) {
  return {act.id, write_text(world, act)};
}

std::string encode(const World& world, const Transfer& transfer) {
  return write_text(world, transfer);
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

std::string encode(const World& world, const Inputs& inputs) {
  return write_text(world, inputs);
}

std::string encode(const World& world, const command::Action& action) {
  return write_text(world, action);
}

std::string encode(const World& world, const Receipt& receipt) {
  return write_text(world, receipt);
}

Record decode(const World& world, const Row& row) {
  return read_record({world}, row);
}

Record decode(const World& world, const Row& row, std::vector<std::string>& lost) {
  return read_record({world, &lost}, row);
}

Mail decode(const World& world, const MailRow& row) {
  Mail mail{row.id, world.atlas.sectors.find(row.to_sector), row.to_record, row.at};
  mail.to_the_dead = row.to_the_dead;
  Reader{world}.read_one_of(parse(row.json), mail.message,
                            [&](const auto& it) { return it.kind == row.kind; });
  return mail;
}

std::vector<CellKey> decode_cells(const World& world, const std::string& json) {
  std::vector<CellKey> cells;
  std::vector<std::string> lost;
  Reader{world, &lost}.read(parse(json), cells);
  std::erase_if(cells, [](CellKey cell) { return !cell.map; });
  return cells;
}

Inputs decode_inputs(const World& world, const std::string& json) {
  return read_text<Inputs>(world, json);
}

command::Action decode_action(const World& world, const std::string& json) {
  return read_text<command::Action>(world, json);
}

Receipt decode_receipt(const World& world, const std::string& json) {
  return read_text<Receipt>(world, json);
}

}  // namespace yonder
