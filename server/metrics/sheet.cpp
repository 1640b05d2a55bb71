#include "server/metrics/sheet.h"

#include <prometheus/text_serializer.h>

#include "sim/core/text.h"

namespace yonder::metrics {

bool can_be_a_label(std::string_view name) {
  return name.size() <= max_label_bytes && is_plain_text(name);
}

Sheet& Sheet::counter(std::string name, std::string help) {
  families_.push_back({std::move(name), std::move(help), prometheus::MetricType::Counter});
  return *this;
}

Sheet& Sheet::gauge(std::string name, std::string help) {
  families_.push_back({std::move(name), std::move(help), prometheus::MetricType::Gauge});
  return *this;
}

Sheet& Sheet::histogram(std::string name, std::string help) {
  families_.push_back({std::move(name), std::move(help), prometheus::MetricType::Histogram});
  return *this;
}

Sheet& Sheet::add(const prometheus::Histogram& observed, Labels labels) {
  families_.back().metric.emplace_back(observed.Collect()).label = std::move(labels);
  return *this;
}

// The metric's type says which of the two is written.
Sheet& Sheet::add_number(double number, Labels labels) {
  families_.back().metric.push_back(
      {.label = std::move(labels), .counter = {number}, .gauge = {number}});
  return *this;
}

std::string Sheet::text() const {
  return prometheus::TextSerializer().Serialize(families_);
}

}  // namespace yonder::metrics
