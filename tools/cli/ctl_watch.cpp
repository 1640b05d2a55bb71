// The commands of `yonder ctl` that follow a stream.
#include <cstdio>
#include <map>
#include <utility>

#include "tools/cli/ctl_families.h"
#include "tools/cli/ctl_inspect.h"

namespace yonder::cli::ctl {
namespace {

struct WatchFlags {
  std::string sector;
  std::string map;
  std::vector<std::string> types;
  std::int64_t entity = 0;
  std::string text;
  std::int64_t history = 0;
  std::int64_t count = 0;  // zero is no end
  std::string within;
  bool paths = false;
  bool threat = false;
  bool leashes = false;
  bool vision = false;
  bool influence = false;
  std::string side;
  bool points = false;
};

// On stderr, so that what is piped is only events.
void warn(const std::string& text) {
  fmt::print(stderr, "{}\n", printable(text));
}

void warn_of(const v1::EventGap& gap) {
  warn(gap.missed() > 0 ? fmt::format("{} events of {} were missed", gap.missed(), gap.sector())
                        : gap.sector() + " was loaded again, and events may have been missed");
}

Report watch_events(const Options& options, const WatchFlags& flags) {
  v1::WatchEventsRequest request;
  request.set_sector(plain("--sector", flags.sector));
  request.set_map(plain("--map", flags.map));
  for (const std::string& type : flags.types)
    request.add_types(read_word<v1::LiveEventType>("--type", type));
  request.set_entity_id(flags.entity);
  request.set_text(plain("--text", flags.text));
  request.set_history(static_cast<std::int32_t>(flags.history));
  LinePrinter printer(options.format(), {"TIME", "SECTOR", "TYPE", "WHAT"});
  std::int64_t printed = 0;
  std::string absent = "-";
  follow(options, &Inspector::WatchEvents, request, [&](const v1::WatchEventsResponse& news) {
    std::ranges::for_each(news.gaps(), warn_of);
    if (const std::string now = list_text(news.absent_sectors()); std::exchange(absent, now) != now)
      warn(now == "-" ? "every sector runs again" : "these sectors do not run: " + now);
    for (const v1::LiveEvent& event : news.events()) {
      printer.print(json_of(event), {calendar_text(event.time_ms()), event.sector(),
                                     word_for(event.type()), event.text()});
      if (++printed == flags.count) return false;
    }
    return true;
  });
  return {};
}

v1::Box read_rectangle(const std::string& text) {
  const std::vector<float> numbers = read_numbers("--within", text);
  if (numbers.size() != 4) throw UsageError("--within takes X1,Z1,X2,Z2, not '" + text + "'");
  v1::Box box;
  box.mutable_min()->set_x(std::min(numbers[0], numbers[2]));
  box.mutable_min()->set_z(std::min(numbers[1], numbers[3]));
  box.mutable_max()->set_x(std::max(numbers[0], numbers[2]));
  box.mutable_max()->set_z(std::max(numbers[1], numbers[3]));
  return box;
}

// Turns each message into a line for each change.
class MapLines {
 public:
  explicit MapLines(LinePrinter& printer) : printer_(printer) {}

  void print(const v1::WatchMapResponse& news) {
    time_ = calendar_text(news.time_ms());
    if (news.reset()) shown_.clear();
    for (const std::uint32_t handle : news.gone()) {
      line(handle, "gone");
      shown_.erase(handle);
    }
    for (const v1::MapEntity& entity : news.entered()) shown_[entity.handle()] = entity;
    for (int at = 0; at < news.rows().handles_size(); ++at)
      line(news.rows().handles(at), row_text(news.rows(), at));
    for (const v1::MapSpeech& speech : news.speech())
      line(speech.handle(), "says: " + speech.text());
  }

 private:
  static std::string row_text(const v1::MapRows& rows, int at) {
    constexpr int state_bits = 7;
    constexpr int near_bit = 8;
    constexpr int combat_bit = 16;
    const int bits = static_cast<unsigned char>(rows.flags().at(at));
    v1::Vec3 point;
    point.set_x(static_cast<float>(rows.x_cm().at(at)) / 100);
    if (!rows.y_cm().empty()) point.set_y(static_cast<float>(rows.y_cm().at(at)) / 100);
    point.set_z(static_cast<float>(rows.z_cm().at(at)) / 100);
    return fmt::format("{} {} {} {}%{}", point_text(point), (bits & near_bit) != 0 ? "near" : "far",
                       word_for(static_cast<v1::BodyState>(bits & state_bits)),
                       static_cast<int>(rows.health().at(at)),
                       (bits & combat_bit) != 0 ? " fighting" : "");
  }

  void line(std::uint32_t handle, const std::string& what) {
    const v1::MapEntity& entity = shown_[handle];
    printer_.print({}, {time_, id_text(entity.id()), or_dash(entity.name()), what});
  }

  LinePrinter& printer_;
  std::map<std::uint32_t, v1::MapEntity> shown_;
  std::string time_;
};

Report watch_map(const Options& options, const WatchFlags& flags) {
  v1::WatchMapRequest request;
  request.set_map(plain("the map", flags.map));
  if (!flags.within.empty()) *request.mutable_within() = read_rectangle(flags.within);
  request.set_paths(flags.paths);
  request.set_threat(flags.threat);
  request.set_leashes(flags.leashes);
  request.set_vision(flags.vision);
  request.set_influence(flags.influence || !flags.side.empty());
  request.set_side(plain("--side", flags.side));
  request.set_reservations(flags.points);
  request.set_point_query(flags.points);
  request.set_focus_id(flags.entity);
  LinePrinter printer(options.format(), {"TIME", "ID", "NAME", "WHAT"});
  MapLines lines(printer);
  std::int64_t printed = 0;
  bool truncated = false;
  follow(options, &Inspector::WatchMap, request, [&](const v1::WatchMapResponse& news) {
    if (news.absent()) warn("the map's sector does not run just now");
    if (news.truncated() && !std::exchange(truncated, true))
      warn("not all is shown; narrow it with --within");
    if (options.json)
      printer.print(json_of(news), {});
    else
      lines.print(news);
    return ++printed != flags.count;
  });
  return {};
}

}  // namespace

void add_watch_commands(Commands& commands) {
  Family<WatchFlags> family(commands);
  WatchFlags& flags = family.flags();
  family.add("watch", "Print what happens, as it happens", watch_events)
      .text("--sector", flags.sector, "Only in this sector")
      .text("--map", flags.map, "Only on this map")
      .texts("--type", flags.types,
             "One of " + choices_of<v1::LiveEventType>() + "; may be repeated [all but strike]")
      .number("--entity", flags.entity, 0, largest_id, "Only what this id has a part in")
      .text("--text", flags.text, "Only what has this in its text")
      .number("--history", flags.history, 0, 1000, "Begin with this many of the latest")
      .number("--count", flags.count, 0, largest_id, "Stop after this many events [no end]");
  family.add("watch-map", "Print who is where on a map, and then each change", watch_map)
      .text("map", flags.map, "Its name", Need::required)
      .text("--within", flags.within, "Only in the rectangle X1,Z1,X2,Z2")
      .flag("--paths", flags.paths, "With --json, where movers are going")
      .flag("--threat", flags.threat, "With --json, who is on whose threat table")
      .flag("--leashes", flags.leashes, "With --json, the leashes of those who fight")
      .flag("--vision", flags.vision, "With --json, where each body would notice an enemy")
      .flag("--influence", flags.influence, "With --json, the sides' influence maps")
      .text("--side", flags.side, "With --json, the influence map of this faction alone")
      .flag("--points", flags.points, "With --json, reserved points and the focus's last query")
      .number("--focus", flags.entity, 0, largest_id, "With --json, this id's own overlays")
      .number("--count", flags.count, 0, largest_id, "Stop after this many messages [no end]");
}

}  // namespace yonder::cli::ctl
