// SPDX-License-Identifier: MIT
#include "core/workspace/Records.h"
#include "core/workspace/Removal.h"
#include "core/workspace/Schedules.h"
#include "tests/support/Cli.h"
#include "tests/support/Items.h"
#include "tests/support/Notes.h"

using namespace decant;
using namespace decant::test;
using enum MapRules::Event;
using EmptyKeys = MapRules::EmptyKeys;
using Unknown = Conversions::Unknown;

namespace {

void keyBy(Items& h, const QStringList& names, EmptyKeys emptyKeys = EmptyKeys::Match)
{
    const Entity entity = h.extraction().model.entity;
    must(h.edit([&](Table& table) {
        must(setKey(table, entity, names));
        table.rules.emptyKeys = emptyKeys;
    }));
}

/// The table `Codes`, over a set with the key Code and a Name.
void addCodes(Items& h)
{
    sample::Dataset codes;
    codes.name = "Codes";
    codes.properties = {{"Code", "Code"}, {"Name", "Name"}};
    for (const sample::Row& row : std::vector<sample::Row>{{"AT", "Austria"}, {"DE", "Germany"}, {"DD", "Germany"}})
        codes.put(row);
    h.state()->odata.sets.push_back(codes);
    h.workspace.forgetMetadata(h.system.id);
    h.add("Codes");
}

Conversions lookingUp(const Items& h, const QString& value, const QString& match = {}, Unknown unknown = Unknown::Keep)
{
    return {.lookup = must(lookupNamed(h.workspace, value, match)), .unknown = unknown};
}

class TestMaps : public QObject {
    Q_OBJECT

private slots:
    void columnsTakeConstantsAndShareAField()
    {
        Items h({{"1", "ab", "NULL"}});
        must(h.map({.column = "origin", .constant = "ERP"}));
        must(h.map(
            {.column = "loud", .field = "A", .conversions = Conversions{.letterCase = Conversions::Case::Upper}}));
        CONTAINS(errorOf(h.map({.column = "n", .type = FieldType::Integer, .constant = "x"})),
                 "is not of type integer");
        h.run();
        QCOMPARE(h.shown("A, loud, origin, typeof(B)"), Rows{"ab|AB|ERP|text"});
    }

    void emptyValuesClearUnlessTheyAreNotCopied()
    {
        Items h({{"1", "a", "b", "12345678901234567.5"}, {"2", "a", "b"}});
        h.run();
        h.put({"2", "", {}});
        h.run();
        QCOMPARE(h.shown("A, B"), (Rows{"a|b", "|NULL"}));
        must(h.edit([](Table& table) { table.rules.copiesEmpty = false; }));
        h.run();
        h.put({"1", "", "c"});
        h.put({"3", ""});
        h.run();
        QCOMPARE(h.shown("A, B, _as_sent ->> 'Amount'"), (Rows{"a|c|12345678901234567.5", "|NULL|NULL", "|NULL|NULL"}));
        QCOMPARE(outcome(h.run("Things", {.full = true})), "succeeded +0 ~0 =3 -0");
    }

    void allPartsOfAKeyMustMatch()
    {
        Items h({{"1", "a", "x"}, {"2", "a", "y"}, {"3", "A", "x"}});
        keyBy(h, {"A", "B"});
        QCOMPARE(outcome(h.run()), "succeeded +3 ~0 =0 -0");
        h.erase(2);
        h.put({"4", "a", "y"});
        QCOMPARE(outcome(h.run()), "succeeded +0 ~1 =0 -0");
    }

    void aKeyMayIgnoreCase()
    {
        for (const auto& [lower, upper] : {std::pair("ab1", "AB1"), std::pair("\u00e4b", "\u00c4B")}) {
            Items h({{"1", lower}, {"2", "other"}});
            keyBy(h, {"A"});
            must(h.map({.column = "A", .ignoresCase = true}));
            h.run();
            h.put({"3", upper});
            CONTAINS(outcome(h.run()), "is not unique: 2 rows have");
            h.erase(1);
            QCOMPARE(outcome(h.run()), "succeeded +0 ~1 =0 -0");
            QCOMPARE(h.shown("_id, A"), (Rows{"2|other", "1|" + QString::fromUtf8(upper)}));
        }
    }

    void emptyKeysMatchOrInsertOrAreRejected()
    {
        Items h({{"1", "a"}, {"2", ""}, {"3", ""}, {"4"}, {"5"}});
        keyBy(h, {"A"});
        CONTAINS(outcome(h.run()), "is not unique");
        keyBy(h, {"A"}, EmptyKeys::Reject);
        const Run run = h.run();
        QCOMPARE(outcome(run), "succeeded +1 ~0 =0 -0");
        QCOMPARE(h.rejects(run).first(), "2|A needs a value, and is empty.");
        keyBy(h, {"A"}, EmptyKeys::Insert);
        QCOMPARE(outcome(h.run()), "succeeded +4 ~1 =0 -0");
        h.erase(2);
        h.put({"6", ""});
        QCOMPARE(outcome(h.run()), "succeeded +1 ~0 =0 -1");
        h.put({"7", "a"});
        CONTAINS(outcome(h.run()), "2 rows have \"a\"");
    }

    void aKeyMayBeComputed()
    {
        for (const bool hasKey : {true, false}) {
            Items h({{"1", "a", "x"}, {"2", "a", "y"}}, hasKey);
            must(h.map({.column = "k", .script = "source.A + '/' + source.B"}));
            keyBy(h, {"k"});
            h.run();
            QCOMPARE(h.shown("k"), (Rows{"a/x", "a/y"}));
            h.set().erase(0);
            QCOMPARE(h.run().counts.deleted, 1);
        }
    }

    void aKeyChangeThatMakesDuplicatesChangesNothing()
    {
        Items h({{"1", "a", "x"}, {"2", "a", "y"}});
        h.run();
        const Rows before = h.everything();
        keyBy(h, {"A"});
        must(h.map({.column = "B", .newName = "Second"}));
        for (const bool replay : {true, false}) {
            CONTAINS(outcome(h.run("Things", {.replay = replay})),
                     "is not unique: 2 rows have \"a\", among them the source keys 1 and 2");
            QCOMPARE(h.everything(), before);
        }
        h.sql("CREATE VIEW mine AS SELECT B AS seen FROM Things");
        keyBy(h, {"Second"});
        QCOMPARE(outcome(h.run("Things", {.replay = true})), "succeeded +0 ~2 =0 -0");
        QCOMPARE(h.sql("SELECT seen FROM mine ORDER BY 1"), (Rows{"x", "y"}));
    }

    void lookupsFindValuesInAnotherTable()
    {
        Items h({{"1", "DE", "Austria"}, {"2", "FR", "Germany"}, {"3"}});
        addCodes(h);
        must(h.map({.column = "kept", .field = "A", .conversions = lookingUp(h, "codes.name")}));
        must(h.map({.column = "emptied", .field = "A", .conversions = lookingUp(h, "Codes.Name", {}, Unknown::Empty)}));
        CONTAINS(outcome(h.run()), "Run Codes first.");
        QCOMPARE(Cli(h.workspace.paths().root)("run Things Codes").status, 0);
        QCOMPARE(h.shown("kept, emptied"), (Rows{"Germany|Germany", "FR|NULL", "NULL|NULL"}));

        must(h.map({.column = "code", .field = "B", .conversions = lookingUp(h, "Codes.Code", "Name")}));
        h.change("Codes", {.column = "Name", .newName = "Title"});
        const Run run = h.run();
        QCOMPARE(h.shown("code"), (Rows{"AT", "NULL", "NULL"}));
        QCOMPARE(h.rejects(run), Rows{"2|The lookup of code finds different values for \"Germany\"."});

        const Id codes = h.extraction("Codes").table.id;
        CONTAINS(errorOf(removeTable(h.workspace, codes, Approval::Given, {})), "Things.kept looks values up");
        CONTAINS(errorOf(h.edit([](Table& table) { table.columns.pop_back(); }, "Codes")),
                 "Things.kept looks up a column");
        const Conversions back = lookingUp(h, "Things.A");
        CONTAINS(errorOf(h.edit([&](Table& table) { table.columns.back().conversions = back; }, "Codes")),
                 "lead back to it");
    }

    void aRejectedRowIsKeptAndTriedAgain()
    {
        Items h({{"1", "DE"}, {"2", "AT"}, {"3", "FR", "x"}});
        addCodes(h);
        h.run("Codes");
        must(h.map({.column = "A", .conversions = lookingUp(h, "Codes.Name", {}, Unknown::Reject)}));
        const Run first = h.run();
        QCOMPARE(outcome(first), "succeeded +2 ~0 =0 -0");
        CONTAINS(must(rejectsOf(h.workspace, first.id, 9)).at(0).values, "\"A\":\"FR\",\"B\":\"x\",\"Amount\":null");

        h.put({"2", "IT"});
        for (const RunOptions& options :
             {RunOptions(), RunOptions{.sweep = true}, RunOptions{.full = true}, RunOptions{.replay = true}}) {
            const Run run = h.run("Things", options);
            QCOMPARE(run.counts.deleted + run.counts.updated + run.counts.unreadable, 0);
            QCOMPARE(h.rejects(run),
                     (Rows{"2|A does not know the value \"IT\".", "3|A does not know the value \"FR\"."}));
            QCOMPARE(h.shown("A"), (Rows{"Germany", "Austria"}));
        }
        QVERIFY(must(verify(h.workspace, first.tableId, false, {}, {})).isEmpty());

        h.set("Codes").put({"FR", "France"});
        h.set("Codes").put({"IT", "Italy"});
        h.run("Codes");
        const Run fixed = h.run();
        QCOMPARE(delta(fixed), "delta succeeded +1 ~1 =0 -0");
        QCOMPARE(fixed.counts.read + fixed.counts.rejected, 0);
        QCOMPARE(h.shown("A"), (Rows{"Germany", "Italy", "France"}));
        QCOMPARE(h.rejects(first), Rows{"3|A does not know the value \"FR\"."});
        QCOMPARE(outcome(h.run("Things", {.replay = true})), "succeeded +0 ~0 =3 -0");
    }

    void aRebuildKeepsTheStoredVersionOfARejectedRow()
    {
        Items h({{"1", "a", "x"}, {"2", "b"}, {"3", "c", "many"}});
        h.run();
        must(h.map({.column = "n", .field = "B", .isMandatory = true}));
        h.on(After, "if (target.n == 'many') reject('Too ' + target.n);");
        const Run run = h.run("Things", {.replay = true});
        QCOMPARE(outcome(run), "succeeded +0 ~1 =0 -0");
        QCOMPARE(h.rejects(run), (Rows{"2|n needs a value, and is empty.", "3|Too many"}));
        QCOMPARE(h.shown("A, n"), (Rows{"a|x", "b|NULL", "c|NULL"}));
    }

    void aSkippedRowThatIsDeletedNeverComesBack()
    {
        for (const QString& query : {QString(), u"Id<5"_s}) {
            Items h({{"1", "DE"}, {"2", "FR"}});
            addCodes(h);
            h.run("Codes");
            must(h.map({.column = "A", .conversions = lookingUp(h, "Codes.Name", {}, Unknown::Reject)}));
            QCOMPARE(h.run().counts.rejected, 1);
            h.erase(2);
            h.set("Codes").put({"FR", "France"});
            h.run("Codes");
            QCOMPARE(
                h.run("Things", {.occasion = {.scheduleId = query.isEmpty() ? 0 : 1, .query = query}}).counts.inserted,
                0);
            QCOMPARE(outcome(h.run("Things", {.replay = true})), "succeeded +0 ~0 =1 -0");
        }
    }

    void skippedRowsOutlastANewFieldAndANewKey()
    {
        Items h({{"1", "a", "x"}, {"2", "b"}, {"3", "c"}, {"4", "d", ""}, {"5", "e", ""}});
        h.run();
        keyBy(h, {"B"}, EmptyKeys::Reject);
        must(h.map({.column = "A", .constant = "new"}));
        QCOMPARE(h.run().counts.rejected, 4);
        QCOMPARE(h.shown("A"), (Rows{"new", "b", "c", "d", "e"}));
        must(h.map({.column = "k", .script = "source.B || reject()"}));
        keyBy(h, {"k"});
        QCOMPARE(outcome(h.run()), "succeeded +0 ~1 =0 -0");

        keyBy(h, {"A"});
        must(h.edit([&](Table& table) { must(revertMap(h.workspace, table)); }));
        QCOMPARE(delta(h.run()), "delta succeeded +0 ~0 =0 -0");
    }

    void aRejectIsKeptBesideAnotherRowWithItsChosenKey()
    {
        Items h({{"1", "a"}, {"2", "a", "x"}, {"3", "b", "x"}, {"4", "b"}}, false);
        keyBy(h, {"A"});
        must(h.map({.column = "B", .isMandatory = true}));
        QCOMPARE(h.run().counts.rejected, 2);
    }

    void lookupsMatchValuesOfEveryType()
    {
        Items h({{"1", "\u00c4", {}, "12345678901234567.1"}, {"2", "b", {}, "1.5"}});
        h.add("Things", {.name = "Other", .key = {"A"}});
        h.change("Other", {.column = "A", .ignoresCase = true});
        h.run("Other");
        h.put({"3", "\u00e4", {}, "12345678901234567.2"});
        h.put({"4", "B", {}, "1.50"});
        for (const QString& field : QStringList{"A", "Amount", "LastChangeDateTime"})
            must(h.map({.column = "by" + field,
                        .field = field,
                        .conversions = lookingUp(h, "Other.Id", field, Unknown::Empty)}));
        CONTAINS(h.log(h.run()), "Unknown values in byAmount, which are emptied: 1");
        QCOMPARE(h.shown("byA, byAmount, byLastChangeDateTime"), (Rows{"1|1|1", "2|2|2", "1|NULL|NULL", "2|2|NULL"}));
    }

    void aColumnNamedRowidLeavesTheHistoryRight()
    {
        Items h({sample::Row{"1", "a"}});
        must(h.edit([](Table& table) { table.loading.keepsHistory = true; }));
        must(h.map({.column = "B", .newName = "RowId"}));
        h.run();
        h.put({"1", "b"});
        h.run();
        QCOMPARE(h.sql("SELECT A FROM Things_history WHERE _valid_to IS NULL"), Rows{"b"});
    }

    void pastTheRejectLimitTheRunFails()
    {
        Harness h(100);
        h.add();
        h.change("Things", {.column = "Name", .script = "source.Id <= 100 ? reject('low') : source.Name"});
        QCOMPARE(h.run().counts.rejected, 10);
        h.change("Things", {.column = "Name", .script = "source.Id <= 110 ? reject('low') : 'new'"});
        const Run run = h.run();
        CONTAINS(
            outcome(run),
            "failed The map of Things rejects 11 of 100 rows, which is over its limit of 10%. The first is 10: low");
        QCOMPARE(must(rejectsOf(h.workspace, run.id, 100)).size(), 11);
        QCOMPARE(h.sql("SELECT count(*) FROM Things WHERE Name LIKE 'thing%'"), Rows{"90"});
    }

    void skippedRowsHideNoDeleteAndCostNoSweep_data() { addWays({Notes::Way::V4, Notes::Way::ServiceNow}); }

    void skippedRowsHideNoDeleteAndCostNoSweep()
    {
        Notes notes(fetchWay(), 8000);
        notes.add();
        notes.edit([](Table& table) { table.rules.on(Before) = {"if (source.score == 0) ignore = true;"}; });
        notes.run();
        notes.put(9000, 0); // The count stays the same.
        notes.erase(4001);
        notes.erase(20);
        notes.put(9001, 1);
        notes.wait(3600);
        notes.valuesSent();
        QCOMPARE(delta(notes.run()), "delta succeeded +1 ~0 =0 -1");
        QCOMPARE_LT(notes.valuesSent(), size_t{5000});
        QCOMPARE(notes.stored(), notes.expected(1));
        QVERIFY(!notes.h->log(notes.run()).contains("swept"));
    }

    void aChangeSaysWhatWillHappen()
    {
        Items h({{"1", "a", "b"}});
        const auto changeOf = [&](const ColumnChange& change) {
            Extraction edited = h.extraction();
            must(changeColumn(edited.table, edited.model.entity, change));
            const MapChange found = must(mapChangeOf(h.workspace, edited));
            return nameOf(found.way) + ": " + found.text;
        };
        must(h.map({.column = "B", .remove = true}));
        h.on(After, "log(target.A)");
        QCOMPARE(changeOf({.column = "A", .newName = "X"}), "none: ");
        h.run();
        CONTAINS(changeOf({.column = "A", .newName = "X"}), "rename: Renamed: A to X. This is done in place.");
        CONTAINS(changeOf({.column = "Big", .type = FieldType::Text}),
                 "replay: Changed columns: Big. All rows, now 1, are rebuilt");
        CONTAINS(changeOf({.column = "B"}), "reload: New columns: B. The raw landing of Things lacks the field B.");

        must(h.map({.column = "A", .newName = "X"}));
        QCOMPARE(h.shown("X"), Rows{"a"});
        h.put({"2", "c"});
        const Run run = h.run();
        QCOMPARE(delta(run), "delta succeeded +1 ~0 =0 -0");
        CONTAINS(h.log(run), "Script: c");
    }

    void aRenameThatCannotBeFollowedIsRefused()
    {
        Items h({sample::Row{"1", "a"}});
        must(h.map({.column = "A", .newName = "Title"}));
        h.on(After, "var row = target; log(row.Title);");
        CONTAINS(errorOf(h.map({.column = "Title", .newName = "X"})), "since the script onAfter names it");
        h.on(After, "");
        Schedule schedule = must(saveSchedule(
            h.workspace, {.name = "nightly", .tableIds = {h.extraction().table.id}, .query = "Title=a"}, {}));
        CONTAINS(errorOf(h.map({.column = "Title", .newName = "X"})), "The query of the schedule nightly");
        schedule.queryScript = "'" + std::exchange(schedule.query, {}) + "'";
        must(saveSchedule(h.workspace, schedule, {}));
        CONTAINS(errorOf(h.map({.column = "Title", .newName = "X"})), "The query script of the schedule nightly");
        CONTAINS(errorOf(h.edit([](Table& table) {
                     table.columns[1].conversions.trims = true;
                     table.filter = "Title=a";
                 })),
                 "made by the map");
    }

    void aFieldLostBehindAClosedDictionaryKeepsItsValues()
    {
        for (const bool wasOpen : {true, false}) {
            InstanceHarness h(50);
            const auto close = [&] { h.table("sys_dictionary").isClosed = true; };
            if (!wasOpen)
                close();
            h.add("incident", {.fields = {"number", "short_description"}});
            h.run("incident");
            const Rows before = h.storedIds("incident", "short_description");
            close();
            h.table().hiddenFields = {"short_description"};
            h.setValue(3, "number", "INC1");
            const Run run = h.run("incident", {.full = true});
            QCOMPARE(outcome(run), "succeeded +0 ~1 =49 -0");
            CONTAINS(h.log(run), "The column short_description keeps the values that it had");
            QCOMPARE(run.counts.warnings, 1);
            QCOMPARE(h.storedIds("incident", "short_description"), before);
        }
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestMaps)
#include "tst_maps.moc"
