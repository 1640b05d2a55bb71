#include "sim/scene/play.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <span>
#include <string_view>

#include "sim/inspect/admission_violations.h"
#include "sim/inspect/violations.h"
#include "sim/scene/players.h"
#include "sim/scene/witness.h"

namespace yonder::scene {
namespace {

// For a walk to a portal.
constexpr Tick longest_walk_ticks = 600 * ticks_per_second;
constexpr GameSpan skip_stride = 10 * game_minute;

class Performance {
 public:
  Performance(const World& world, const Scene& scene, std::uint64_t seed)
      : set_(world, scene, seed), seed_(seed) {
    set_.driver.observer = [this](SectorRef, const Outputs& outputs, const Changes& changes) {
      see(outputs, changes);
    };
  }

  std::optional<Failure> run() {
    trace_actors();
    for (const ActorRef actor : players_.all()) players_.log_in(actor);
    settle();
    for (const Step& step : set_.scene.steps) {
      if (failure_) break;
      line_ = step.line;
      std::visit([this](const auto& action) { take(action); }, step.action);
      if (std::holds_alternative<step::Expect>(step.action) ||
          std::holds_alternative<step::Forbid>(step.action))
        watched_from_ = witness_.events_seen();
    }
    // The last orders have yet to be answered.
    if (!failure_) settle();
    for (const Check& check : set_.scene.never) fail_unless_judged(check);
    if (!failure_) audit();
    return failure_;
  }

 private:
  void see(const Outputs& outputs, const Changes& changes) {
    witness_.see(outputs, changes);
    for (const std::string& report : outputs.reports) complaints_.push_back({line_, report});
    for (const Act& act : changes.acts)
      if (!act.done) complaints_.push_back({line_, "it was refused: " + act.refusal});
    players_.see(outputs.frame, changes.confirmations, complaints_);
  }

  void fail(int line, const std::string& message) {
    if (failure_) return;
    failure_ = Failure{line, seed_, message, witness_.timeline()};
    for (const ActorRef actor : set_.scene.actors.refs())
      failure_->actors.push_back(witness_.account_of(actor));
  }

  void audit() {
    std::vector<Transfer> transfers = set_.kits;
    transfers.insert(transfers.end(), set_.driver.transfers().begin(),
                     set_.driver.transfers().end());
    for (const std::string& violation :
         inspect::violations(set_.driver.records(), set_.driver.ledger(), transfers))
      fail(line_, "the world is unsound: " + violation);
    for (const SectorRef sector : set_.world.atlas.sectors.refs())
      for (const std::string& violation :
           inspect::admission_violations(set_.driver.sector(sector).state()))
        fail(line_, "the world is unsound: " + violation);
  }

  // Fails if it holds, leaving out the scene's first `skipped` events.
  void rule_out(const Check& check, std::int64_t skipped, int line, std::string_view verdict) {
    if (can_judge(set_, check)) judged_.insert(&check);
    if (const std::optional<std::string> event = witness_.evidence_of(check, skipped))
      fail(line, fmt::format("{}: {}{}", verdict, check.text,
                             event->empty() ? "" : "; there was {" + *event + "}"));
  }

  void fail_unless_judged(const Check& check) {
    if (!judged_.contains(&check))
      fail(check.line,
           "the actor never had a body, so this could not have happened; put a player nearby, or "
           "pin the cell");
  }

  void trace_actors() {
    for (const ActorRef actor : set_.scene.actors.refs()) set_.driver.trace(set_.id_of(actor));
  }

  void after_tick() {
    witness_.look();
    for (const auto& [line, complaint] : complaints_) fail(line, complaint);
    for (const Check& check : set_.scene.never)
      rule_out(check, 0, check.line, "this should never be");
    trace_actors();
  }

  void tick() {
    players_.act();
    set_.driver.run_until(set_.driver.time() + set_.world.calendar.span_of_ticks(1));
    after_tick();
  }

  void settle() {
    set_.driver.settle();
    after_tick();
  }

  // Says whether `done` came to hold.
  bool run_until(Tick most_ticks, const auto& done) {
    for (Tick ticks = 0; !failure_; ++ticks, tick()) {
      if (done()) return true;
      if (ticks == most_ticks) break;
    }
    return false;
  }

  // What an expectation counts begins at the last thing that the scene did.
  void begin(const std::string& what) {
    witness_.forget_events();
    witness_.note(fmt::format("line {}: {}", line_, what));
  }

  const std::string& name(ActorRef actor) const { return set_.scene.actors[actor].name; }

  void take(const step::Order& order) {
    begin(name(order.player) + " gives a command");
    players_.give(order, line_, complaints_);
  }

  void take(const step::KeepUsing& habit) {
    begin(name(habit.player) + " keeps using " + set_.world.skills[habit.skill].name);
    players_.keep_using(habit);
  }

  void take(const step::FormParty& party) {
    const ActorRef leader = party.players.front();
    begin(name(leader) + " forms a party");
    const auto order = [&](ActorRef player, const command::Action& action) {
      players_.give({.player = player, .action = action}, line_, complaints_);
      settle();
    };
    for (const ActorRef member : std::span(party.players).subspan(1)) {
      order(leader, command::Invite{set_.id_of(member)});
      order(member, command::AnswerInvitation{true});
    }
  }

  void take(const step::Attack& attack) {
    begin(name(attack.player) + " attacks " + name(attack.target));
    players_.attack(attack.player, attack.target);
  }

  void take(const step::Follow& follow) {
    begin(name(follow.player) + " follows " + name(follow.leader));
    players_.follow(follow.player, follow.leader);
  }

  void take(const step::Enter& enter) {
    const std::string& map = set_.world.atlas.maps[enter.map].name;
    begin(name(enter.player) + " makes for " + map);
    if (!players_.make_for(enter.player, enter.map))
      fail(line_, fmt::format("no portal leads from where {} is to {}", name(enter.player), map));
    if (!run_until(longest_walk_ticks, [&] { return players_.is_on(enter.player, enter.map); }))
      fail(line_, fmt::format("{} never reached {}", name(enter.player), map));
  }

  void take(const step::LogIn& login) {
    begin(name(login.player) + " logs in");
    settle();
    players_.log_in(login.player);
    settle();
  }

  void take(const step::Operate& operate) {
    begin("an operator acts on " + name(operate.subject));
    const RecordId subject = set_.id_of(operate.subject);
    if (!subject) {
      fail(line_, "nobody is " + name(operate.subject));
      return;
    }
    set_.driver.send(
        {.to_record = subject,
         .message = std::visit([](const auto& it) { return Message(it); }, operate.order)});
    settle();
  }

  void take(const step::StartEvent& start) {
    const EventDef& event = set_.world.events[start.event];
    begin("an operator starts " + event.name);
    set_.driver.send({.to_record = event_id(event), .message = StartOrder{}});
    settle();
  }

  void take(const step::StartQuest& start) {
    const QuestDef& quest = set_.world.quests[start.quest];
    begin("an operator starts " + quest.name);
    Mail mail{.message = QuestOrder{.quest = quest.name}};
    if (start.player)
      mail.to_record = set_.id_of(start.player);
    else
      mail.to_sector = quest.sector;
    set_.driver.send(std::move(mail));
    settle();
  }

  void take(const step::Restart& restart) {
    begin(set_.world.atlas.sectors[restart.sector].name + " restarts");
    set_.driver.reload(restart.sector);
    for (const auto& [cell, as] : pins_) set_.driver.pin({cell, as});
    settle();
  }

  void take(const step::PinCells& step) {
    begin("cells are pinned or freed");
    for (const Pin& pin : step.pins) {
      pins_[pin.cell] = pin.as;
      set_.driver.pin(pin);
    }
    settle();
  }

  void take(const step::Wait& wait) {
    run_until(wait.ticks, [] { return false; });
    begin("the wait is over");
  }

  void take(const step::Skip& skip) {
    begin("time is skipped");
    const std::vector<ActorRef> online = players_.log_out_all();
    for (const auto& [cell, as] : pins_) set_.driver.pin({cell, Pin::As::free});
    // Far people move between events too, so the checks get a look every so often.
    const GameTime end = set_.driver.time() + skip.span;
    while (!failure_ && set_.driver.time() < end) {
      set_.driver.run_until(std::min(end, set_.driver.time() + skip_stride));
      after_tick();
    }
    for (const auto& [cell, as] : pins_) set_.driver.pin({cell, as});
    for (const ActorRef actor : online) players_.log_in(actor);
    settle();
  }

  void take(const step::Expect& expect) {
    if (run_until(expect.within_ticks, [&] { return witness_.claim(expect.check); }))
      witness_.note(fmt::format("line {}: as expected", line_));
    else
      fail(line_, fmt::format("expected within {:g}s: {}", seconds(expect.within_ticks),
                              expect.check.text));
  }

  void take(const step::Forbid& forbid) {
    const std::string verdict = fmt::format("forbidden for {:g}s", seconds(forbid.for_ticks));
    run_until(forbid.for_ticks, [&] {
      rule_out(forbid.check, watched_from_, line_, verdict);
      return failure_.has_value();
    });
    fail_unless_judged(forbid.check);
  }

  static double seconds(Tick ticks) { return static_cast<double>(ticks) / ticks_per_second; }

  Set set_;
  std::uint64_t seed_;
  Witness witness_{set_};
  Players players_{set_};
  std::map<CellKey, Pin::As> pins_;
  std::set<const Check*> judged_;
  // The events before the end of the last check, which a `forbid` leaves out. Those of an action
  // just before it do count, though some, such as a `kill`, have them at once.
  std::int64_t watched_from_ = 0;
  int line_ = 1;
  std::vector<Complaint> complaints_;
  std::optional<Failure> failure_;
};

}  // namespace

std::optional<Failure> play(const World& world, const Scene& scene, std::size_t* passed) {
  constexpr double rounding = 1e-4;
  const std::size_t runs = scene.seeds.size();
  const auto may_fail =
      static_cast<std::size_t>((1.0 - scene.must_pass) * static_cast<double>(runs) + rounding);
  std::size_t failed = 0;
  for (std::size_t run = 0; run < runs; ++run) {
    std::optional<Failure> failure = Performance(world, scene, scene.seeds[run]).run();
    if (!failure || ++failed <= may_fail) continue;
    if (may_fail > 0) {
      failure->message += fmt::format(" ({} of the first {} runs failed, and {} of {} may)", failed,
                                      run + 1, may_fail, runs);
    }
    return failure;
  }
  if (passed) *passed = runs - failed;
  return std::nullopt;
}

}  // namespace yonder::scene
