#include "tests/cluster/simulation/witness.h"

#include <fmt/core.h>

#include <algorithm>

namespace yonder::cluster {

void Witness::stored(ShardId by, const Commit& commit) {
  const auto& [sector, epoch] = commit.lease;
  std::int64_t& last = last_numbers_[{sector, epoch}];
  if (commit.number <= last) {
    findings_.count("repeated commits");
    return;
  }
  findings_.count("commits");
  if (const Ownership now = owners_(sector); now.owner != by || now.epoch != epoch) {
    findings_.violation(
        fmt::format("shard {} committed {} in epoch {}, while shard {} owns it in epoch {}", by,
                    sector, epoch, now.owner, now.epoch));
  }
  if (commit.number != last + 1)
    findings_.violation(fmt::format("{} stored commit {} after {}", sector, commit.number, last));
  last = commit.number;
  for (const Row& row : commit.rows) note(row);
  for (const Handover& handover : commit.handovers) note(handover.row);
  for (const ParkedMail& parked : commit.parked)
    findings_.violation(fmt::format("{} parked mail {}: {}", sector, parked.id, parked.reason));
}

void Witness::note(const Row& row) {
  if (row.id.type() == RecordType::death) findings_.count("deaths");
  if (row.id.type() == RecordType::succession) findings_.count("successions");
  if (row.id.type() != RecordType::player) return;

  auto player = std::get<PlayerRecord>(decode(world_, row));
  auto& [latest, receipts, tickets] = biographies_[row.id];
  if (player.login < latest.login || player.last_command < latest.last_command ||
      player.last_receipt < latest.last_receipt)
    findings_.violation(fmt::format("{} was stored as they were earlier", player.name));
  // A receipt is acknowledged only after its commit, so each is stored at least once.
  for (const Receipt& receipt : player.receipts)
    if (receipt.number == std::ssize(receipts) + 1) receipts.push_back(receipt);
  if (std::ssize(receipts) < player.last_receipt) {
    findings_.violation(
        fmt::format("receipt {} of {} was never stored", receipts.size() + 1, player.name));
  }
  latest = std::move(player);
}

void Witness::posted(const MailRow& row) {
  const Mail mail = decode(world_, row);
  if (const auto* login = std::get_if<Login>(&mail.message))
    biographies_[mail.to_record].tickets.insert(login->ticket);
}

void Witness::holds(const Lease& lease, std::vector<RecordId> inhabitants) {
  Tenure& tenure = tenures_[lease.sector];
  if (lease.epoch < tenure.lease.epoch) return;
  if (lease.epoch == tenure.lease.epoch && inhabitants == tenure.inhabitants) return;
  tenure = {lease, std::move(inhabitants)};
  for (const auto& [sector, other] : tenures_) {
    if (sector == lease.sector) continue;
    const auto shared = std::ranges::find_first_of(tenure.inhabitants, other.inhabitants);
    // An owner that was replaced may tick on until it finds out.
    if (shared != tenure.inhabitants.end() && is_current(lease) && is_current(other.lease)) {
      findings_.violation(
          fmt::format("{} lives in both {} and {}", shared->value, sector, lease.sector));
    }
  }
}

const Biography& Witness::biography(RecordId player) const {
  static const Biography none;
  const auto found = biographies_.find(player);
  return found == biographies_.end() ? none : found->second;
}

bool Witness::has_committed(const Ownership& ownership) const {
  return last_numbers_.contains({ownership.sector, ownership.epoch});
}

}  // namespace yonder::cluster
