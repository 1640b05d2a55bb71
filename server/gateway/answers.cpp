#include "server/gateway/answers.h"

#include <algorithm>
#include <utility>

namespace yonder {

void Answers::accept(std::uint64_t sequence) {
  highest_ = sequence;
}

void Answers::refuse(std::uint64_t sequence, Objection objection) {
  highest_ = std::max(highest_, sequence);
  v1::Refusal& refusal = refusals_.emplace_back();
  refusal.set_sequence(sequence);
  refusal.set_reason(objection.reason);
  refusal.set_explanation(std::move(objection.explanation));
}

void Answers::await(const Command& command, SectorRef sector) {
  out_.push_back({command.sequence, highest_, sector, command});
  highest_ = command.sequence;
}

void Answers::take_back(SectorRef sector) {
  for (Out& out : out_)
    if (out.sector == sector) out.sector = {};
}

std::vector<Command> Answers::release_to(SectorRef sector) {
  std::erase_if(out_, [&](const Out& out) {
    if (out.sector || !out.lapsed) return false;
    refuse(out.sequence, *out.lapsed);
    return true;
  });
  std::vector<Command> released;
  for (Out& out : out_) {
    if (out.sector) continue;
    out.sector = sector;
    out.command.at_tick = 0;  // it meant another count of ticks
    released.push_back(out.command);
  }
  return released;
}

void Answers::refused_by(SectorRef sector, std::uint64_t sequence, Objection objection) {
  const auto is_it = [&](const Out& out) {
    return out.sector == sector && out.sequence == sequence;
  };
  if (std::erase_if(out_, is_it) > 0) refuse(sequence, std::move(objection));
}

void Answers::handled_by(SectorRef sector, std::uint64_t last_sequence) {
  std::erase_if(
      out_, [&](const Out& out) { return out.sector == sector && out.sequence <= last_sequence; });
}

void Answers::refuse_all_in(SectorRef sector, const Objection& objection) {
  for (const Out& out : out_)
    if (out.sector == sector) refuse(out.sequence, objection);
  handled_by(sector, highest_);
}

void Answers::adopt(const CarryOver& carry) {
  for (Out& out : out_) {
    carry(out.sector);
    if (auto objection = carry(out.command.action)) out.lapsed = std::move(objection);
  }
}

bool Answers::write(v1::Update& update) {
  for (v1::Refusal& refusal : refusals_) *update.add_refusals() = std::move(refusal);
  refusals_.clear();
  const std::uint64_t last = out_.empty() ? highest_ : out_.front().previous;
  update.set_last_sequence(last);
  return std::exchange(last_written_, last) != last || !update.refusals().empty();
}

}  // namespace yonder
