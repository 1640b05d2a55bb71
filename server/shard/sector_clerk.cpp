#include "server/shard/sector_clerk.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "sim/society/mending.h"

namespace yonder {
namespace {

std::vector<Row> rows_to_found(const Moment& start, Store& store) {
  const std::vector<Record> records = founding_records(start);
  std::vector<RecordId> ids;
  ids.reserve(records.size());
  for (const Record& record : records) ids.push_back(id_of(record));
  ids = store.unfounded(std::move(ids));
  std::ranges::sort(ids);
  std::vector<Row> rows;
  for (const Record& record : records)
    if (std::ranges::binary_search(ids, id_of(record))) rows.push_back(encode(start.world, record));
  return rows;
}

}  // namespace

std::optional<SectorClerk::Loaded> SectorClerk::load(const Moment& start) {
  const std::optional<StoredSector> stored = store_.load(lease_, rows_to_found(start, store_));
  if (!stored) return std::nullopt;

  Loaded loaded{.time = stored->time.value_or(start.time),
                .were_near = decode_cells(world_, stored->near_cells)};
  loaded.records.reserve(stored->rows.size());
  std::map<std::tuple<std::string, std::string, bool>, std::vector<RecordId>> faults;
  for (const Row& row : stored->rows) {
    try {
      std::vector<std::string> lost;
      Record record = decode(world_, row, lost);
      if (!lost.empty()) {
        const std::string why = "the world has no " + lost.front();
        // The kind is a player's first ref, and the names are in quotes.
        if (auto* player = std::get_if<PlayerRecord>(&record); player && !player->kind)
          society::remember_kind(*player, lost.front().substr(1, lost.front().size() - 2));
        if (mending_ == Mending::forbidden || !society::mend(world_, record))
          throw DecodeError(why);
        faults[{std::string(table_of(row.id.type())), why, true}].push_back(row.id);
      }
      loaded.records.push_back(std::move(record));
    } catch (const DecodeError& error) {
      set_aside_.emplace(row.id, error.what());
      faults[{std::string(table_of(row.id.type())), error.what(), false}].push_back(row.id);
    }
  }
  for (auto& [fault, records] : faults) {
    const auto& [table, why, mended] = fault;
    spdlog::warn("sector {}: {} of its {} {} ({})", lease_.sector, records.size(), table,
                 mended ? "were given another kind, map or home" : "are kept, and not run", why);
    loaded.leftovers.push_back({table, why, mended, std::move(records)});
  }
  return loaded;
}

void SectorClerk::prepare(const Changes& changes, GameTime time,
                          const std::vector<CellKey>& near_cells) {
  Commit next{.lease = lease_,
              .number = commit_.number + 1,
              .time = time,
              .near_cells = encode(world_, near_cells),
              .destroyed = changes.destroyed,
              .consumed = changes.consumed,
              .parked = std::exchange(to_park_, {})};
  for (const Record& record : changes.records) next.rows.push_back(encode(world_, record));
  for (const Death& death : changes.deaths) next.rows.push_back(encode(world_, death));
  for (const Succession& row : changes.successions) next.rows.push_back(encode(world_, row));
  for (const Transfer& transfer : changes.transfers)
    next.transfers.push_back(encode(world_, transfer));
  for (const Act& act : changes.acts) next.rows.push_back(encode(world_, act));
  for (const auto& [record, to] : changes.departures)
    next.handovers.push_back({encode(world_, record), world_.atlas.sectors[to].name});
  for (const Mail& mail : changes.sent) next.sent.push_back(encode(world_, mail));
  for (const auto& [id, reason] : changes.parked) next.parked.push_back({id, reason});
  for (auto& [mail, act] : std::exchange(refused_, {})) {
    act.at = time;
    next.rows.push_back(encode(world_, act));
    next.consumed.push_back(mail);
  }

  for (Mail& refusal : std::exchange(declined_, {})) {
    next.consumed.push_back(std::exchange(refusal.id, 0));
    refusal.at = time;
    next.sent.push_back(encode(world_, refusal));
  }

  done_with_ = next.consumed;
  done_with_.insert(done_with_.end(), changes.returned.begin(), changes.returned.end());
  for (const auto& [id, reason] : next.parked) {
    spdlog::warn("sector {}: parking mail {}: {}", lease_.sector, id, reason);
    done_with_.push_back(id);
  }
  commit_ = std::move(next);
}

CommitResult SectorClerk::commit() {
  const CommitResult result = store_.commit(commit_);
  for (const MailId id : std::exchange(done_with_, {})) in_hand_.erase(id);
  return result;
}

// An operator or a post is waiting for an answer. Other mail is kept, for when the record runs
// again.
void SectorClerk::turn_away(const Mail& mail, const std::string& why) {
  if (const auto* offer = std::get_if<Offer>(&mail.message)) {
    declined_.push_back({.id = mail.id,
                         .to_record = offer->appointment.post,
                         .message = AppointmentEnded{.offer = offer->appointment.offer,
                                                     .person = mail.to_record,
                                                     .why = Parting::dismissed,
                                                     .detail = why}});
    return;
  }
  std::visit(
      [&](const auto& message) {
        if constexpr (requires { message.act; }) {
          refused_.emplace_back(mail.id, Act{.id = message.act,
                                             .action = std::string(message.kind),
                                             .subject = mail.to_record,
                                             .refusal = why});
        } else {
          to_park_.push_back({mail.id, why});
        }
      },
      mail.message);
}

std::vector<Mail> SectorClerk::read_mail() {
  if (in_hand_.size() >= max_mail_in_hand) return {};
  const std::vector<MailId> skip(in_hand_.begin(), in_hand_.end());
  std::vector<Mail> mail;
  for (const MailRow& row : store_.read_mail(lease_.sector, skip, max_mail_in_hand - skip.size())) {
    in_hand_.insert(row.id);
    try {
      Mail piece = decode(world_, row);
      const auto aside = set_aside_.find(row.to_record);
      if (aside == set_aside_.end())
        mail.push_back(std::move(piece));
      else
        turn_away(piece, "its record is not run: " + aside->second);
    } catch (const DecodeError& error) {
      to_park_.push_back({row.id, error.what()});
    }
  }
  return mail;
}

}  // namespace yonder
