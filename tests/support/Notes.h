// SPDX-License-Identifier: MIT
#pragma once

#include "tests/support/InstanceHarness.h"

namespace decant::test {

/// A source whose rows change: notes with a number, a score and a change stamp, in one of the ways that sources have.
class Notes {
public:
    enum class Way { V2, V4, DateOnly, DateAndTime, Digits, DeltaLinks, PartialDeltaLinks, Odp, ServiceNow };
    static constexpr int oneDay = 86'400;

    /// Notes 1 to `count` have their number's last digit as a score, and were changed long ago.
    Notes(Way way, int count);

    /// Creates the table `notes`.
    Table add(TableOptions options = {});
    void edit(const std::function<void(Table&)>& change);
    Run run(const RunOptions& options = {}, const Cancel& cancel = {}) const
    {
        return h->run(u"notes"_s, options, cancel);
    }

    /// Stamped that long before the source's own time.
    void put(int number, int score, int secondsAgo = 0);
    void erase(int number);
    void hide(int number, bool isHidden = true);
    void wait(int seconds);

    /// Both like "number|score".
    Rows expected(int lowestScore = 0) const;
    Rows stored(const QString& condition = u"1"_s) const;
    sample::Dataset& rows() const;
    std::string keyOf(int number) const;
    /// Since it was last asked.
    size_t valuesSent() const { return std::exchange(h->state()->valuesSent, 0); }

    std::unique_ptr<Harness> h;

private:
    Way m_way;
    std::map<int, int> m_scores;
    std::set<std::string> m_hidden;
};

constexpr auto namesOf(Notes::Way)
{
    return std::array{"V2",  "V4",        "date only", "date and time", "digits", "delta links", "partial delta links",
                      "ODP", "ServiceNow"};
}

/// The outcome, led by the mode that the run took.
inline QString delta(const Run& run)
{
    return nameOf(run.mode) + u' ' + outcome(run);
}

/// A row of test data for each of these ways, or for all.
void addWays(std::vector<Notes::Way> ways = {});
Notes::Way fetchWay();

} // namespace decant::test
