// SPDX-License-Identifier: MIT
#pragma once

#include "tests/support/Harness.h"

namespace decant::test {

/// A Harness whose system is the sample server's SOAP-RFC endpoint.
class RfcHarness : public Harness {
public:
    RfcHarness();

    /// Only while no request is under way.
    sample::rfc::Backend& ecc() { return state()->ecc; }
    sample::Dataset& rows(const std::string& table = "ZT") { return ecc().table(table).rows; }
    /// The table `ZT`, whose key is its first field.
    sample::rfc::Table& addTable(const std::vector<sample::Property>& fields,
                                 const std::vector<sample::Row>& rows = {});
    /// `ZT` with a number ID from 1 and six texts of 100 characters, so that it takes two calls.
    void addWideTable(size_t rows);

    /// Answers the calls whose body has this text, counted from 1, wherever `hook` gives a reply.
    void
    onCall(const std::string& text,
           const std::function<std::optional<sample::Reply>(int call, const sample::Request&, sample::State&)>& hook);
    /// Has the answers to those calls come with one text in place of another.
    void rewrite(const std::string& text, const QByteArray& before, const QByteArray& after);
    /// The bodies of the calls so far that have this text. All are then forgotten.
    QStringList takeCalls(const std::string& text);
};

} // namespace decant::test
