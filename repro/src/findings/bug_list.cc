#include "findings/bug_list.h"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "findings/finding_store.h"
#include "findings/stored_members.h"
#include "io/text.h"

namespace scifuzz::repro {

// A bug in one campaign's bugs.json. None is ever removed, so an id that was shown once can still
// be marked.
struct ListedBug {
  std::string id;
  std::string key = {};
  std::set<std::string> findings = {};  // see name_in_lists()
  double listed_at = 0;
  std::string state = "new";
  std::string ref = {};
  double marked_at = 0;
};

void list_members(Members& members, ListedBug& bug) {
  members("bug", bug.id)("key", bug.key)("findings", bug.findings)("listed_at", bug.listed_at);
  members("state", bug.state)("ref", bug.ref)("marked_at", bug.marked_at);
}

namespace {

constexpr int format_version = 1;

struct Campaign {
  Layout layout;
  std::vector<Finding> findings;
  std::vector<ListedBug> listed = {};

  void read_list() {
    if (!fs::exists(layout.bugs())) return;
    listed = read_stored(layout.bugs(), format_version, [](const Json& stored) {
      return stored.at("bugs").get<std::vector<ListedBug>>();
    });
  }
};

// One that was removed, and found again, may be another bug.
std::string name_in_lists(const Finding& finding) {
  return fmt::format("{}@{}", finding.id, finding.first_seen);
}

std::set<std::string> names_of(const Bug& bug, const Campaign& campaign) {
  std::set<std::string> names;
  for (const Finding& finding : bug.findings) {
    if (finding.folder.parent_path() == campaign.layout.findings())
      names.insert(name_in_lists(finding));
  }
  return names;
}

std::vector<Bug> merged(const std::vector<Campaign>& campaigns) {
  std::map<std::string, Bug> by_key;
  for (const Campaign& campaign : campaigns) {
    for (Bug& bug : rank_bugs(campaign.findings)) {
      const auto is_explained = [](const Finding& one) { return one.diagnosis.has_value(); };
      // One signature can stand for two bugs.
      if (std::none_of(bug.findings.begin(), bug.findings.end(), is_explained) &&
          !is_of_a_valid_file(bug.lead()))
        bug.key += " of " + fingerprint(read_file(bug.lead().folder / "original"));
      const auto [place, is_new] = by_key.try_emplace(bug.key, bug);
      if (is_new) continue;
      Bug& all = place->second;
      all.findings.insert(all.findings.end(), bug.findings.begin(), bug.findings.end());
      all.findings = rank_findings(std::move(all.findings));
      if (all.published.empty()) all.published = bug.published;
    }
  }
  std::vector<Bug> bugs;
  bugs.reserve(by_key.size());
  for (auto& [key, bug] : by_key) bugs.push_back(std::move(bug));
  sort_by_urgency(bugs);
  return bugs;
}

using Entries = std::vector<ListedBug*>;

// For each bug. An entry whose key has changed, as by a triage, goes with the first bug that has
// one of its findings.
std::vector<Entries> entries_of(const std::vector<Bug>& bugs, std::vector<Campaign>& campaigns) {
  std::map<std::string, std::size_t> by_key;
  for (std::size_t index = 0; index < bugs.size(); ++index) by_key[bugs[index].key] = index;
  std::vector<Entries> entries(bugs.size());
  for (Campaign& campaign : campaigns) {
    std::map<std::string, std::size_t> by_finding;
    for (std::size_t index = 0; index < bugs.size(); ++index) {
      for (const std::string& name : names_of(bugs[index], campaign)) by_finding[name] = index;
    }
    for (ListedBug& entry : campaign.listed) {
      std::size_t index = bugs.size();
      for (const std::string& name : entry.findings) {
        if (by_finding.contains(name)) index = std::min(index, by_finding.at(name));
      }
      if (by_key.contains(entry.key)) index = by_key.at(entry.key);
      if (index < bugs.size()) entries[index].push_back(&entry);
    }
  }
  return entries;
}

// With the oldest id that no other bug has, and the latest mark.
ListedBug standing_of(const Bug& bug, const Entries& entries, std::set<std::string>& taken) {
  ListedBug standing{.id = {}, .key = bug.key, .listed_at = time_of_day()};
  for (const ListedBug* entry : entries) {
    if (!taken.contains(entry->id) &&
        (standing.id.empty() || entry->listed_at < standing.listed_at))
      std::tie(standing.id, standing.listed_at) = std::tie(entry->id, entry->listed_at);
    if (entry->marked_at > standing.marked_at) {
      std::tie(standing.state, standing.ref, standing.marked_at) =
          std::tie(entry->state, entry->ref, entry->marked_at);
    }
  }
  if (!standing.id.empty()) taken.insert(standing.id);
  return standing;
}

void take_standing(Bug& bug, const ListedBug& standing) {
  const auto is_seen_since = [&](const Finding& finding) {
    return !finding.flaky && std::max(finding.last_seen, static_cast<double>(finding.first_seen)) >
                                 standing.marked_at;
  };
  bug.has_come_back = standing.state == "fixed" &&
                      std::any_of(bug.findings.begin(), bug.findings.end(), is_seen_since);
  bug.id = standing.id;
  bug.state = bug.has_come_back ? "new" : standing.state;
  bug.ref = standing.ref;
}

void apply(const Marking& marking, const std::vector<Entries>& entries,
           std::vector<ListedBug>& standings) {
  const auto is_named = [&](const ListedBug* entry) { return entry->id == marking.bug; };
  auto found = std::find_if(standings.begin(), standings.end(),
                            [&](const ListedBug& one) { return is_named(&one); });
  for (std::size_t index = 0; found == standings.end() && index < entries.size(); ++index) {
    if (std::any_of(entries[index].begin(), entries[index].end(), is_named))
      found = standings.begin() + static_cast<std::ptrdiff_t>(index);
  }
  if (found == standings.end())
    fail("there is no bug '{}' in these campaigns; `repro bugs` lists them", marking.bug);
  found->state = marking.state;
  found->ref = marking.ref.value_or(found->ref);
  found->marked_at = std::max(time_of_day(), found->marked_at + 0.001);
}

// Gives the bugs their ids and states, and brings the campaigns' lists up to date in memory.
std::vector<Bug> settle(std::vector<Campaign>& campaigns, const std::optional<Marking>& marking) {
  std::vector<Bug> bugs = merged(campaigns);
  const std::vector<Entries> entries = entries_of(bugs, campaigns);
  std::set<std::string> taken;
  std::vector<ListedBug> standings;
  standings.reserve(bugs.size());
  for (std::size_t index = 0; index < bugs.size(); ++index)
    standings.push_back(standing_of(bugs[index], entries[index], taken));
  for (const Campaign& campaign : campaigns) {
    for (const ListedBug& entry : campaign.listed) taken.insert(entry.id);
  }
  for (ListedBug& standing : standings) {
    for (std::string text = standing.key; standing.id.empty(); text += '+') {
      const std::string id = "bug-" + fingerprint(as_bytes(text)).substr(8);
      if (taken.insert(id).second) standing.id = id;
    }
  }
  if (marking) apply(*marking, entries, standings);

  for (std::size_t index = 0; index < bugs.size(); ++index) {
    const ListedBug& standing = standings[index];
    take_standing(bugs[index], standing);
    for (ListedBug* entry : entries[index]) {
      *entry = {entry->id,      standing.key, entry->findings,   entry->listed_at,
                standing.state, standing.ref, standing.marked_at};
    }
  }
  for (Campaign& campaign : campaigns) {
    for (std::size_t index = 0; index < bugs.size(); ++index) {
      ListedBug own = standings[index];
      own.findings = names_of(bugs[index], campaign);
      const auto entry = std::find_if(campaign.listed.begin(), campaign.listed.end(),
                                      [&](const ListedBug& one) { return one.id == own.id; });
      if (!own.findings.empty())
        (entry == campaign.listed.end() ? campaign.listed.emplace_back() : *entry) = own;
    }
  }
  sort_by_urgency(bugs);
  return bugs;
}

}  // namespace

std::vector<Bug> list_bugs(const std::vector<Layout>& layouts,
                           const std::optional<Marking>& marking) {
  // Each once, and locked in one order.
  std::map<fs::path, Layout> distinct;
  for (const Layout& layout : layouts) {
    layout.require_campaign();
    distinct.emplace(fs::canonical(layout.root), layout);
  }
  const auto is_written = [&](const Layout& layout) {
    return marking || access(layout.root.c_str(), W_OK) == 0;
  };
  std::vector<Descriptor> locks;
  std::vector<Campaign> campaigns;
  for (const auto& [path, layout] : distinct) {
    if (is_written(layout)) locks.push_back(lock_file(layout.root / ".bugs.lock"));
    campaigns.push_back({layout, all_findings(layout)});
    campaigns.back().read_list();
  }
  std::vector<Bug> bugs = settle(campaigns, marking);
  for (const Campaign& campaign : campaigns) {
    if (is_written(campaign.layout))
      write_file(campaign.layout.bugs(), stored_text({{"bugs", campaign.listed}}, format_version));
  }
  return bugs;
}

std::vector<Bug> bugs_with_states(const Layout& layout, const std::vector<Finding>& findings) {
  std::vector<Campaign> campaigns{{layout, findings}};
  campaigns[0].read_list();
  const std::vector<Bug> listed = settle(campaigns, {});
  std::map<std::string, const Bug*> by_finding;
  for (const Bug& bug : listed) {
    for (const Finding& finding : bug.findings) by_finding[finding.id] = &bug;
  }
  std::vector<Bug> bugs = rank_bugs(findings);
  for (Bug& bug : bugs) {
    const Bug& own = *by_finding.at(bug.lead().id);
    std::tie(bug.state, bug.ref, bug.has_come_back) =
        std::tie(own.state, own.ref, own.has_come_back);
  }
  sort_by_urgency(bugs);
  return bugs;
}

}  // namespace scifuzz::repro
