#include "server/admin/live/routed_sectors.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "server/admin/checks.h"
#include "server/admin/cluster_view.h"
#include "server/placement/placement.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

using namespace std::chrono_literals;
using link::v1::AskRequest;
using Clock = std::chrono::steady_clock;

constexpr auto survey_lasts = 1s;
constexpr auto retry_period = 50ms;
constexpr auto time_for_a_move = 2s;

AskRequest question_of(const google::protobuf::Message& request, RecordId about = {}) {
  AskRequest question;
  question.set_type(request.GetDescriptor()->full_name());
  question.set_question(request.SerializeAsString());
  question.set_about(about.value);
  return question;
}

std::optional<std::string> answer_in(link::v1::SectorReply& reply) {
  if (reply.has_objection()) {
    const std::int32_t code =
        std::clamp<std::int32_t>(reply.objection().code(), grpc::CANCELLED, grpc::UNAUTHENTICATED);
    throw Rejection(static_cast<grpc::StatusCode>(code), reply.objection().explanation());
  }
  return reply.has_answer() ? std::optional(std::move(*reply.mutable_answer())) : std::nullopt;
}

Rejection unknown(RecordId record) {
  return not_found(fmt::format("nothing has the id {}", record.value));
}

}  // namespace

std::string RoutedSectors::ask_one(const std::string& sector, const Request& request) {
  const std::shared_ptr<const World> world = world_.get();
  if (!world->atlas.sectors.find(sector))
    check_name("sector", sector, world->atlas.sectors.names());
  return insist(
      [&](const Routes& known) { return try_sector(known, sector, question_of(request)); });
}

std::string RoutedSectors::ask_holder(RecordId record, const Request& request) {
  const AskRequest question = question_of(request, read_id(record.value));
  if (record.type() == RecordType::minion) {
    SectorAnswers<std::string> all = try_every(*routes(survey_lasts), question);
    if (all.answers.empty()) throw unknown(record);
    return std::move(all.answers.front().response);
  }
  return insist([&](const Routes& known) {
    const std::optional<RecordOwner> owner = database_.archive->sector_of(record);
    if (!owner) throw unknown(record);
    Attempt attempt = try_sector(known, owner->sector, question);
    if (!attempt.answer && owner->buried)
      throw cannot("they are dead and buried; the ledger of deaths has the rest");
    return attempt;
  });
}

// One more try gets past a survey that is out of date, and does not wait for a sector that is down.
SectorAnswers<std::string> RoutedSectors::ask_every(const Request& request) {
  const std::shared_ptr<const Routes> known = routes(survey_lasts);
  SectorAnswers<std::string> all = try_every(*known, question_of(request));
  if (all.absent.empty()) return all;
  const std::shared_ptr<const Routes> fresh = routes(retry_period);
  const bool has_moved = std::ranges::any_of(all.absent, [&](const std::string& sector) {
    const auto address_in = [&](const Routes& list) {
      return list.contains(sector) ? list.at(sector).address : "";
    };
    return address_in(*known) != address_in(*fresh);
  });
  return has_moved ? try_every(*fresh, question_of(request)) : all;
}

std::shared_ptr<const RoutedSectors::Routes> RoutedSectors::routes(Instant::duration oldest) {
  std::unique_lock lock(mutex_);
  if (routes_ && Clock::now() - surveyed_at_ < oldest) return routes_;
  surveyed_at_ = Clock::now();
  std::shared_ptr<const Routes> last = routes_;
  lock.unlock();

  ClusterSurvey survey;
  try {
    survey = database_.registry->survey();
  } catch (const StoreUnavailable&) {
    if (!last) throw;
    return last;
  }
  auto found = std::make_shared<Routes>();
  std::set<std::string> addresses;
  for (const Ownership& sector : survey.sectors) {
    Route& route = (*found)[sector.sector];
    const ShardEntry* owner = owner_of(survey, sector);
    if (!owner)
      route.obstacle = sector.quarantine.empty() ? "no shard holds it" : "it is quarantined";
    else if (owner->silence >= longest_fit_silence)
      route.obstacle = fmt::format("its shard, {}, is silent", owner->identity.name);
    else
      route.address = *addresses.insert(owner->identity.link_address).first;
  }
  peers_.keep_only(addresses);
  lock.lock();
  return routes_ = std::move(found);
}

std::string RoutedSectors::insist(const std::function<Attempt(const Routes&)>& attempt) {
  const Instant deadline = Clock::now() + time_for_a_move;
  Attempt latest = attempt(*routes(survey_lasts));
  while (!latest.answer) {
    if (Clock::now() >= deadline) throw Rejection(grpc::StatusCode::UNAVAILABLE, latest.obstacle);
    std::this_thread::sleep_for(retry_period);
    latest = attempt(*routes(retry_period));
  }
  return std::move(*latest.answer);
}

RoutedSectors::Attempt RoutedSectors::try_sector(const Routes& known, const std::string& sector,
                                                 AskRequest question) {
  const auto failed = [&](std::string_view why) {
    return Attempt{.obstacle = fmt::format("the sector {} cannot be asked: {}", sector, why)};
  };
  const auto route = known.find(sector);
  if (route == known.end()) return failed("no shard has it yet");
  if (route->second.address.empty()) return failed(route->second.obstacle);
  question.add_sectors(sector);
  Peers::Reply reply = peers_.ask(route->second.address, question).get();
  if (reply.response.replies_size() != 1) return failed("its shard: " + reply.failure);
  if (auto answer = answer_in(*reply.response.mutable_replies(0))) return {std::move(answer)};
  return failed(question.about() == 0 ? "it is loading or moving"
                                      : "it is loading or moving, or the record is on its way");
}

SectorAnswers<std::string> RoutedSectors::try_every(const Routes& known,
                                                    const AskRequest& question) {
  const std::shared_ptr<const World> world = world_.get();
  std::map<std::string, std::optional<std::string>> answers;
  std::map<std::string, AskRequest> by_address;
  for (const SectorDef& sector : world->atlas.sectors) {
    answers[sector.name];
    const auto route = known.find(sector.name);
    if (route != known.end() && !route->second.address.empty())
      by_address.try_emplace(route->second.address, question)
          .first->second.add_sectors(sector.name);
  }
  std::map<std::string, Peers::Awaited> awaited;
  for (const auto& [address, asked] : by_address)
    awaited.emplace(address, peers_.ask(address, asked));
  std::map<std::string, Peers::Reply> replies;
  for (auto& [address, reply] : awaited) replies[address] = reply.get();

  for (auto& [address, reply] : replies) {
    const AskRequest& asked = by_address.at(address);
    if (reply.response.replies_size() != asked.sectors_size()) continue;
    for (int index = 0; index < asked.sectors_size(); ++index)
      answers[asked.sectors(index)] = answer_in(*reply.response.mutable_replies(index));
  }
  SectorAnswers<std::string> all;
  for (auto& [sector, answer] : answers) {
    if (answer)
      all.answers.push_back({sector, std::move(*answer)});
    else
      all.absent.push_back(sector);
  }
  return all;
}

}  // namespace yonder::admin
