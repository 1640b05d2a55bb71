#include <cmath>

#include "server/link/dictionary.h"
#include "server/link/wire.h"

namespace yonder::link {
namespace {

using google::protobuf::RepeatedPtrField;

// A gateway turns coordinates into whole numbers.
float finite(float number) {
  return std::isfinite(number) ? number : 0;
}

struct Reader {
  const Dictionary& names;

  template <class Message>
  auto all(const RepeatedPtrField<Message>& messages) const {
    std::vector<decltype(read(messages[0]))> items;
    items.reserve(messages.size());
    for (const Message& message : messages) items.push_back(read(message));
    return items;
  }

  static Vec3 read(const v1::Vec3& in) { return {finite(in.x()), finite(in.y()), finite(in.z())}; }

  CellKey read(const v1::CellKey& in) const { return {names.map(in.map()), in.x(), in.z()}; }

  Appearance read(const v1::Appearance& in) const {
    Appearance appearance{.id = {in.id()},
                          .kind = names.kind(in.kind()),
                          .position = read(in.position()),
                          .facing = read(in.facing()),
                          .health = in.health(),
                          .state = enumerator<BodyState>(in.state()),
                          .target = {in.target()},
                          .casting = names.skill(in.casting()),
                          .activity = names.activity(in.activity()),
                          .intention = names.intention(in.intention()),
                          .level = in.level(),
                          .full_health = in.full_health(),
                          .shield = in.shield(),
                          .full_shield = in.full_shield(),
                          .wanted_until = {in.wanted_until_ms()},
                          .hidden = in.hidden(),
                          .patron = {in.patron()}};
    for (const v1::SeenStatus& seen : in.statuses())
      if (const StatusRef status = names.status(seen.status()))
        appearance.statuses.push_back({status, seen.stacks(), seen.ends()});
    for (const std::uint32_t number : in.worn())
      if (const ItemRef item = names.item(number)) appearance.worn.push_back(item);
    return appearance;
  }

  Entrant read(const v1::Entrant& in) const {
    Entrant entrant{read(in.appearance()), in.name(), in.looks(), std::nullopt, in.title()};
    if (in.container_sort() != 0) entrant.sort = enumerator<ContainerSort>(in.container_sort());
    return entrant;
  }

  Strike read(const v1::Strike& in) const {
    return {.attacker = {in.attacker()},
            .target = {in.target()},
            .skill = names.skill(in.skill()),
            .damage = in.damage(),
            .absorbed = in.absorbed(),
            .healing = in.healing(),
            .status = names.status(in.status()),
            .result = enumerator<StrikeResult>(in.result())};
  }

  CellChanges read(const v1::CellChanges& in) const {
    return {read(in.cell()), read_ids(in.left()), all(in.entered()), all(in.changed()),
            all(in.strikes())};
  }

  PlayerStatus read(const v1::PlayerStatus& in) const {
    PlayerStatus status{
        .player = {in.player()},
        .login = in.login(),
        .last_sequence = in.last_sequence(),
        .location = {names.map(in.map()), read(in.position())},
        .in_combat = in.in_combat(),
        .energy = in.energy(),
        .stats = names.fallback_stats(),
        .run_m_per_s = finite(in.run_m_per_s()),
        .path = all(in.path()),
        .lead_ticks = in.lead_ticks(),
        .closed_barriers = {in.closed_barriers().begin(), in.closed_barriers().end()}};
    std::uint32_t number = 0;
    for (const float value : in.stats())
      if (const StatRef own = names.stat(++number)) status.stats[own] = value;
    for (const v1::SkillWait& wait : in.cooldowns())
      if (const SkillRef skill = names.skill(wait.skill()))
        status.cooldowns.push_back({skill, wait.ready_at()});
    return status;
  }

  static QueuePlace read(const v1::QueuePlace& in) {
    return {{in.player()}, in.login(), in.position(), in.length()};
  }

  static PlayerGone read(const v1::PlayerGone& in) {
    return {{in.player()},   in.login(),       in.last_sequence(),
            in.logged_out(), in.turned_away(), enumerator<Expulsion>(in.expulsion()),
            in.reason()};
  }

  static Announcement read(const v1::Announcement& in) {
    return {in.id(), in.text(), in.everywhere()};
  }

  static RefusedCommand read(const v1::RefusedCommand& in) {
    return {
        {in.player()}, in.login(), in.sequence(), enumerator<Refusal>(in.refusal()), in.detail()};
  }

  static LineParameters read(const RepeatedPtrField<v1::Parameter>& in) {
    LineParameters parameters;
    for (const v1::Parameter& parameter : in) parameters[parameter.name()] = parameter.value();
    return parameters;
  }

  HeardLine read(const v1::HeardLine& in) const {
    return {.player = {in.player()},
            .speaker = {in.speaker()},
            .speaker_name = in.speaker_name(),
            .line = names.line(in.line()),
            .text = in.text(),
            .variant = names.variant(in.line(), in.variant()),
            .parameters = read(in.parameters()),
            .importance = enumerator<Importance>(in.importance()),
            .cuts_in = in.cuts_in(),
            .question = in.question()};
  }

  Question read(const v1::Question& in) const {
    return {read(in.asked()), read(in.parameters()), in.deadline(), in.withheld()};
  }

  static ClosedQuestion read(const v1::ClosedQuestion& in) {
    return {{in.player()}, in.number(), enumerator<QuestionEnd>(in.end())};
  }

  static ChatLine read(const v1::ChatLine& in) {
    return {.channel = enumerator<Channel>(in.channel()),
            .speaker = {in.speaker()},
            .speaker_name = in.speaker_name(),
            .text = in.text(),
            .to = {in.to()},
            .hearers = read_ids(in.hearers())};
  }

  static Stack read(const v1::Stack& in) { return {in.item(), in.count()}; }

  Price read(const v1::Price& in) const { return {names.item(in.currency()), in.amount()}; }

  Ware read(const v1::Ware& in) const {
    return {read(in.stack()), read(in.sells_for()), read(in.buys_for())};
  }

  Contents read(const v1::Contents& in) const {
    return {{in.player()}, {in.container()}, in.open(), all(in.wares())};
  }

  TradeNews read(const v1::TradeNews& in) const {
    return {.player = {in.player()},
            .partner = {in.partner()},
            .stage = enumerator<TradeStage>(in.stage()),
            .revision = in.revision(),
            .own_offer = all(in.own_offer()),
            .their_offer = all(in.their_offer()),
            .own_accepted = in.own_accepted(),
            .they_accepted = in.they_accepted()};
  }
};

}  // namespace

Frame read_frame(const Dictionary& dictionary, const v1::Frame& in,
                 std::vector<Stranger>& strangers) {
  const Reader reader{dictionary};
  Frame frame{.tick = in.tick(),
              .time = {in.time_ms()},
              .tempo_percent = in.tempo_percent(),
              .forgotten = reader.all(in.forgotten()),
              .cells = reader.all(in.cells()),
              .players = reader.all(in.players()),
              .queue = reader.all(in.queue()),
              .gone = reader.all(in.gone()),
              .refusals = reader.all(in.refusals()),
              .lines = reader.all(in.lines()),
              .questions = reader.all(in.questions()),
              .closed_questions = reader.all(in.closed_questions()),
              .chat = reader.all(in.chat()),
              .contents = reader.all(in.contents()),
              .trades = reader.all(in.trades()),
              .announcements = reader.all(in.announcements())};
  std::erase_if(frame.forgotten, [](CellKey cell) { return !cell.map; });
  std::erase_if(frame.cells, [](const CellChanges& changes) { return !changes.cell.map; });
  // Its answers are not known here, so it is left to time out.
  std::erase_if(frame.questions, [](const Question& question) { return !question.asked.line; });
  for (const PlayerStatus& status : frame.players)
    if (!status.location.map) strangers.push_back({status.player, lacks("map")});
  return frame;
}

}  // namespace yonder::link
