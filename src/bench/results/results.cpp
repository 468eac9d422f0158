#include "bench/results/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "bench/results/store.hpp"
#include "io/wording.hpp"

namespace penta {
namespace {

/// All that the folders hold of one case.
struct CaseFiles {
  PlannedCase planned;  ///< with the tags and limits that the plans now give it
  std::vector<std::string> listed_in = {};
  std::vector<StoredCase> stored = {};
};

/// The stored files below a folder, in the order of their names, without hidden ones: those
/// half written, and the companions that a Mac adds to an archive.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder,
                                               std::string_view ending) {
  std::vector<std::filesystem::path> files;
  if (!is_directory(folder)) return files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::filesystem::path& path = entry.path();
    if (path.string().ends_with(ending) && !path.filename().string().starts_with('.')) {
      files.push_back(path);
    }
  }
  std::ranges::sort(files);
  return files;
}

template <class Items, class Item>
void add_once(Items& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

/// From each origin and host, the newest run or else the newest skip. A case that a binary lacks
/// counts only if nothing attempted it.
std::vector<StoredCase> newest_results(std::vector<StoredCase> stored) {
  std::ranges::stable_sort(stored, std::greater<>(), [](const StoredCase& one) {
    return std::pair(one.status != Status::skipped, std::string_view(one.date));
  });
  const auto source = [](const StoredCase& one) {
    return one.origin.id + '\n' + one.origin.machine.host;
  };
  std::vector<StoredCase> kept;
  for (const StoredCase* one : newest_attempts(stored, source)) kept.push_back(*one);
  if (kept.empty()) kept.push_back(std::move(stored.front()));
  std::ranges::stable_sort(kept, std::greater<>(), &StoredCase::date);
  return kept;
}

class Merger {
 public:
  void add_plans(const std::filesystem::path& folder) {
    read_each(folder / plans_folder, [&](const Json& plan) { add_plan(plan.at("penta")); });
  }

  void add_measurements(const std::filesystem::path& folder) {
    read_each(folder / cases_folder, [&](const Json& stored) { add_case(stored, folder); });
    read_each(folder / peaks_folder, [&](const Json& stored) { add_peaks(peaks_of(stored)); });
  }

  void add_roster(const std::filesystem::path& folder) {
    for (const std::filesystem::path& path : files_below(folder / nodes_folder, "")) {
      const auto read = [&] { results_.roster[path.filename()] = read_roster_entry(path); };
      if (!is_sound(path, read)) results_.damaged.push_back(path);
    }
  }

  Results finish() && {
    for (CaseFiles& files : cases_) {
      if (files.stored.empty()) {
        results_.missing.push_back(files.planned);
        continue;
      }
      for (StoredCase& stored : newest_results(std::move(files.stored))) {
        stored.planned.tags = files.planned.tags;
        stored.planned.limits = files.planned.limits;
        stored.listed_in = files.listed_in;
        // Without the plan's own file, nothing says that it has dropped the case.
        if (!listed_plans_.contains(stored.plan)) add_once(stored.listed_in, stored.plan);
        results_.cases.push_back(std::move(stored));
      }
    }
    if (unfinished_ > 0) {
      results_.warnings.push_back(
          fmt::format("the sweep did not finish the rounds of {}; run it again to complete them",
                      io::counted(unfinished_, "case")));
    }
    return std::move(results_);
  }

 private:
  void read_each(const std::filesystem::path& folder, const std::function<void(const Json&)>& add) {
    for (const std::filesystem::path& path : files_below(folder, ".json")) {
      if (is_sound(path, [&] { add(read_stored(path)); })) continue;
      if (folder.filename() != peaks_folder) results_.damaged.push_back(path);
    }
  }

  /// Warns of a file that `read` finds damaged.
  bool is_sound(const std::filesystem::path& path, const std::function<void()>& read) {
    const std::string damage = damage_in(path, read);
    if (!damage.empty()) results_.warnings.push_back(damage + ", and was left out");
    return damage.empty();
  }

  /// The path, or nothing if the file is damaged. Several cases can share one.
  std::filesystem::path sound_output(const std::filesystem::path& path) {
    const auto [known, is_new] = outputs_.emplace(path, path);
    if (is_new && !is_sound(path, [&] { check_kept_file(path); })) known->second.clear();
    return known->second;
  }

  CaseFiles& files_of(const PlannedCase& planned) {
    const auto [place, is_new] = places_.emplace(planned.id, cases_.size());
    if (is_new) cases_.push_back({planned});
    return cases_[place->second];
  }

  void add_plan(const Json& plan) {
    const std::string name = plan.at("plan");
    const Origin origin = plan.at("origin");
    // All is read before anything is added, so that a damaged file adds nothing.
    std::vector<StoredCase> listed;
    for (const Json& json : plan.at("cases").get_ref<const Json::array_t&>()) {
      StoredCase& one = listed.emplace_back();
      json.get_to(one.planned);
      if (!json.contains("skipped")) continue;
      one.plan = name;
      one.origin = origin;
      one.status = Status::skipped;
      one.attempted = false;
      json.at("skipped").get_to(one.reason);
    }
    add_once(results_.plans, name);
    listed_plans_.insert(name);
    for (StoredCase& one : listed) {
      CaseFiles& files = files_of(one.planned);
      add_once(files.listed_in, name);
      files.planned.limits.tighten(one.planned.limits);
      for (const std::string& tag : one.planned.tags) add_once(files.planned.tags, tag);
      if (one.status == Status::skipped) files.stored.push_back(std::move(one));
    }
  }

  void add_case(const Json& file, const std::filesystem::path& folder) {
    Record record = record_of(file);
    StoredCase& stored = record.stored;
    if (stored.status == Status::passed && std::ssize(stored.rounds) < rounds_for(record.policy)) {
      ++unfinished_;
    }
    if (!stored.output.empty())
      stored.output = sound_output(folder / outputs_folder / stored.output);
    add_once(results_.plans, stored.plan);
    CaseFiles& files = files_of(stored.planned);
    files.stored.push_back(std::move(stored));
  }

  void add_peaks(StoredPeaks peaks) {
    const auto [place, is_new] =
        peak_places_.emplace(std::pair(peaks.origin.id, peaks.threads), results_.peaks.size());
    if (is_new) {
      results_.peaks.push_back(std::move(peaks));
    } else {
      merge_peaks(results_.peaks[place->second].peaks, peaks.peaks);
    }
  }

  Results results_;
  std::size_t unfinished_ = 0;
  std::set<std::string> listed_plans_;
  std::map<std::pair<std::string, int>, std::size_t> peak_places_;
  std::vector<CaseFiles> cases_;
  std::map<std::filesystem::path, std::filesystem::path> outputs_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace

int threads_of(const StoredCase& stored) {
  return stored.status == Status::passed ? stored.outcome->threads : 0;
}

std::vector<const StoredCase*> newest_by(const std::vector<const StoredCase*>& cases,
                                         const CaseKey& key) {
  std::vector<const StoredCase*> newest;
  // "All threads" is one case, but another measurement in a job with more cores.
  std::map<std::pair<std::string, std::string>, std::set<int>> seen;
  for (const StoredCase* stored : cases) {
    std::set<int>& thread_counts = seen[{stored->planned.id, key(*stored)}];
    const int threads = threads_of(*stored);
    const bool superseded = !thread_counts.empty() && (threads == 0 || thread_counts.contains(0) ||
                                                       thread_counts.contains(threads));
    if (superseded) continue;
    thread_counts.insert(threads);
    newest.push_back(stored);
  }
  return newest;
}

std::vector<const StoredCase*> newest_attempts(const std::vector<StoredCase>& cases,
                                               const CaseKey& key) {
  std::vector<const StoredCase*> attempted;
  for (const StoredCase& stored : cases) {
    if (stored.attempted) attempted.push_back(&stored);
  }
  return newest_by(attempted, key);
}

Results load_results(const std::vector<std::filesystem::path>& folders) {
  Merger merger;
  for (const std::filesystem::path& folder : folders) {
    if (!is_directory(folder / plans_folder) && !is_directory(folder / cases_folder) &&
        !is_directory(folder / nodes_folder)) {
      throw InputError(fmt::format("{} {}; name the folder that `penta sweep --out` was given",
                                   folder.string(),
                                   exists(folder) ? "holds no sweep" : "does not exist"));
    }
    merger.add_plans(folder);
    merger.add_roster(folder);
  }
  for (const std::filesystem::path& folder : folders) merger.add_measurements(folder);
  return std::move(merger).finish();
}

}  // namespace penta
