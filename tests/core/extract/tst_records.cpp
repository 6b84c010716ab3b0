// SPDX-License-Identifier: MIT
#include "core/catalog/Drift.h"
#include "core/workspace/Models.h"
#include "core/workspace/Records.h"
#include "core/workspace/Removal.h"
#include "tests/support/Notes.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace decant;
using namespace decant::test;
using enum Notes::Way;

namespace {

QString figures(const Differences& found)
{
    return u"%1 %2 %3"_s.arg(found.missing.count).arg(found.extra.count).arg(found.stale.count);
}

Rows described(const std::vector<Change>& changes)
{
    Rows lines;
    for (const Change& change : changes)
        lines << u"%1 %2 %3 %4 %5"_s
                     .arg(change.kind, change.key, change.column, change.before.value_or(""), change.after.value_or(""))
                     .trimmed();
    lines.sort();
    return lines;
}

} // namespace

class TestRecords : public QObject {
    Q_OBJECT

private slots:
    void verifyListsDifferencesAndRepairsJustThose_data() { addWays({V2, Digits, ServiceNow}); }
    void verifyListsDifferencesAndRepairsJustThose()
    {
        Notes notes(fetchWay(), 30);
        const Id id = notes.add().id;
        const Workspace& workspace = notes.h->workspace;
        CONTAINS(errorOf(verify(workspace, id, false, {}, {})), "Run it first");
        notes.run();
        QCOMPARE(figures(must(verify(workspace, id, false, {}, {}))), "0 0 0");
        notes.put(40, 1, 99 * Notes::oneDay);
        notes.erase(2);
        notes.erase(3);
        notes.put(4, 0, 99 * Notes::oneDay);
        const Rows before = notes.stored();
        const Differences found = must(verify(workspace, id, false, {}, {}));
        QCOMPARE(figures(found), "1 2 1");
        QCOMPARE(found.stale.keys, Rows{QString::fromStdString(notes.keyOf(4))});
        QCOMPARE(notes.stored(), before);
        QCOMPARE(must(history(workspace)).size(), 1);

        must(verify(workspace, id, true, {}, {}));
        QCOMPARE(outcome(must(history(workspace)).front()), "succeeded +1 ~1 =0 -2");
        QCOMPARE(notes.stored(), notes.expected());
    }

    void withoutAStampVerifyComparesWholeRows()
    {
        Harness h;
        const Id id = h.run().tableId;
        h.set().put({"20", "renamed", "2.50"});
        QCOMPARE(figures(must(verify(h.workspace, id, true, {}, {}))), "0 0 1");
        QCOMPARE(h.stored(), h.source());
    }

    void theHistoryHoldsEveryVersionFromFullLoadsToo()
    {
        Harness h(2);
        const Id id = h.add("Things", {.loading = {.keepsHistory = true}}).id;
        h.run();
        h.set().put({"10", "renamed", "1.50"});
        h.set().erase(1);
        h.set().put({"30", "new", "3"});
        h.clock->waitedMilliseconds += 5000;
        const Run second = h.run();
        h.run();
        QCOMPARE(h.sql("SELECT Id, Name, _change, _batch_id, _valid_to IS NULL FROM Things_history ORDER BY 1, 4"),
                 (Rows{"10|thing 1|insert|1|0", "10|renamed|update|2|1", "20|thing 2|insert|1|0",
                       "20|thing 2|delete|2|0", "30|new|insert|2|1"}));
        QCOMPARE(h.sql("SELECT count(*) FROM Things_history a JOIN Things_history b ON a._id = b._id AND a._valid_to = "
                       "b._valid_from AND a._batch_id < b._batch_id"),
                 Rows{"2"});
        QCOMPARE(described(must(changesOf(h.workspace, second.id, 10, {}))),
                 (Rows{"delete 20", "insert 30", "update 10 Name thing 1 renamed"}));
        CONTAINS(errorOf(querySql(h.workspace.paths().root, "DELETE FROM Things_history")), "read-only copy");

        h.change("Things", {.column = "Amount", .remove = true});
        h.run();
        h.change("Things", {.column = "Name", .newName = "Amount"});
        const Record record = must(recordAt(h.workspace, id, {.query = "Id=10"}, {}));
        QVERIFY(described(record.timeline).contains("update 10 Amount thing 1 renamed"));
        QCOMPARE(h.sql("SELECT Amount_2 FROM Things_history WHERE Id = 30 AND _batch_id = 2"), Rows{"3"});
        must(removeTable(h.workspace, id, Approval::Given, {}));
        QCOMPARE(h.sql("SELECT name FROM sqlite_schema WHERE name LIKE '%history%'"), Rows());
        QVERIFY(!QDir(h.workspace.paths().landing(id)).exists());
    }

    void publicToolsReadTheRawLanding()
    {
        Notes notes(V4, 2);
        const Id id = notes.add().id;
        notes.run();
        notes.erase(1);
        notes.run();
        QProcess zstd;
        zstd.setWorkingDirectory(notes.h->workspace.paths().landing(id));
        zstd.start("zstd", {"-dc", "00000001.jsonl.zst", "00000002.jsonl.zst"});
        QVERIFY(zstd.waitForFinished());
        const QByteArrayList lines = zstd.readAllStandardOutput().trimmed().split('\n');
        QCOMPARE(lines.size(), 3);
        const QJsonObject second = QJsonDocument::fromJson(lines[1]).object();
        QCOMPARE(second["_source_table"].toString(), "Things");
        QCOMPARE(second["_batch_id"].toInt(), 1);
        QVERIFY(QDateTime::fromString(second["_extracted_at"].toString(), Qt::ISODate).isValid());
        QCOMPARE(second["record"]["score"].toInt(), 2);
        const QJsonObject last = QJsonDocument::fromJson(lines[2]).object();
        QVERIFY(last["_deleted"].toBool());
        QCOMPARE(last["_source_key"].toString(), "0000000001");
    }

    void aRowLeadsToItsRunAndItsRecordAsItWasSent()
    {
        Harness h(0);
        h.set().put({"1", "a \"}\", b", "0.12345678901234567890"});
        const Record record = must(recordAt(h.workspace, h.run().tableId, {}, {}));
        QCOMPARE(record.runId, 1);
        QCOMPARE(record.raw, "{\"Id\":1,\"Name\":\"a \\\"}\\\", b\",\"Amount\":0.12345678901234567890}");
        QCOMPARE(record.rawByLine(),
                 "{\n  \"Id\": 1,\n  \"Name\": \"a \\\"}\\\", b\",\n  \"Amount\": 0.12345678901234567890\n}");
    }

    void replayRebuildsUnderAChangedMapWithNoRequest_data() { addWays({V2, PartialDeltaLinks, ServiceNow}); }
    void replayRebuildsUnderAChangedMapWithNoRequest()
    {
        Notes notes(fetchWay(), 9);
        notes.add();
        notes.run();
        notes.erase(1);
        notes.erase(2);
        notes.put(3, 0);
        notes.run();
        notes.put(2, 7);
        notes.run();
        notes.h->change("notes", {.column = "words", .field = "score", .type = FieldType::Text});
        notes.h->takeRequests();
        QCOMPARE(outcome(notes.run({.replay = true})), "succeeded +0 ~8 =0 -0");
        QCOMPARE(notes.h->takeRequests(), Rows());
        QCOMPARE(notes.stored("typeof(words) = 'text' AND words = score"), notes.expected());
        QCOMPARE(notes.run().mode, Run::Mode::Delta);
    }

    void replaySaysWhatTheLandingLacks()
    {
        Harness h(3);
        h.add("Things", {.fields = {"Name"}});
        CONTAINS(outcome(h.run("Things", {.replay = true})), "does not reach back to a full load");
        h.run();
        h.change("Things", {.column = "Amount"});
        CONTAINS(outcome(h.run("Things", {.replay = true})), "lacks the field Amount");
        h.run();
        QFile file(h.workspace.paths().landing(1) + "/00000004.jsonl.zst");
        QVERIFY(file.resize(file.size() - 3));
        CONTAINS(outcome(h.run("Things", {.replay = true})), "is damaged");
        QCOMPARE(h.stored().size(), 3);
    }

    void theLandingIsKeptForItsDaysAndBackToTheLastFullLoad()
    {
        Notes notes(V4, 2);
        const QString archive = notes.h->folder.filePath("archive");
        const Id id = notes.add({.loading = {.fullLoadDays = 0, .archiveFolder = archive}}).id;
        const auto files = [](const QString& folder) {
            return QDir(folder).entryList(QDir::Files).join(u' ').remove(".jsonl.zst").remove("0000000");
        };
        notes.run();
        notes.run({.full = true});
        QCOMPARE(files(notes.h->workspace.paths().landing(id)), "1 2");
        notes.h->clock->waitedMilliseconds += qint64{31'000} * Notes::oneDay;
        notes.put(1, 5);
        notes.run();
        QCOMPARE(files(notes.h->workspace.paths().landing(id)), "2 3");
        QCOMPARE(files(archive + u'/' + QDir(archive).entryList({"table-1-*"}).value(0)), "1");
    }

    void newFieldsFollowTheTablesPolicy()
    {
        using enum Loading::Drift;
        Harness h(2);
        h.add("Things", {.name = "all"});
        h.add("Things", {.name = "some", .fields = {"Name"}});
        h.add("Things", {.name = "adds", .fields = {"Name"}, .loading = {.drift = Add}});
        h.add("Things", {.name = "ignores", .loading = {.drift = Ignore}});
        const Table stops = h.add("Things", {.name = "stops", .loading = {.drift = Stop}});
        for (const QString& name : Rows{"all", "some", "adds", "ignores", "stops"})
            h.run(name);
        h.set().properties.push_back({"Colour", "Colour"});
        h.set().put({"10", "a", "1", "red"});
        h.set().put({"20", "b", "2", "blue"});
        for (const auto& [name, columns] : QList<std::pair<QString, QString>>{{"all", "Id Name Amount Colour"},
                                                                              {"some", "Id Name"},
                                                                              {"adds", "Id Name Colour"},
                                                                              {"ignores", "Id Name Amount"}}) {
            CONTAINS(h.log(h.run(name)), "New fields: Colour.");
            QCOMPARE(namesIn(must(h.workspace.get<Table>(name)).columns).join(u' '), columns);
        }
        QCOMPARE(h.sql("SELECT Colour FROM adds"), (Rows{"red", "blue"}));

        must(refreshModel(h.workspace, stops.modelId, {}));
        CONTAINS(outcome(h.run("stops")), "New fields: Colour.");
        Extraction accepted = must(loadExtraction(h.workspace, stops.id));
        must(followFields(accepted.table, accepted.model.entity));
        must(saveTable(h.workspace, accepted, {}));
        QCOMPARE(outcome(h.run("stops")), "succeeded +0 ~2 =0 -0");
        QCOMPARE(h.sql("SELECT Colour FROM stops"), (Rows{"red", "blue"}));
    }

    void aFieldThatComesBackIsFilledInAndMakesNoEmptyVersions()
    {
        Notes notes(V4, 2);
        notes.add({.loading = {.drift = Loading::Drift::Ignore, .keepsHistory = true}});
        notes.run();
        notes.rows().properties[1].name = "points";
        notes.put(1, 9, 30 * Notes::oneDay);
        notes.run({.full = true});
        QCOMPARE(notes.h->sql("SELECT count(*) FROM notes_history WHERE Id LIKE '%2'"), Rows{"1"});
        notes.rows().properties[1].name = "score";
        notes.run();
        QCOMPARE(notes.stored(), notes.expected());
        CONTAINS(
            errorOf(addTables(notes.h->workspace, notes.h->system.id, {"Things"}, TableOptions{"Notes_History"}, {})),
            "is the name of the history of notes");
    }

    void keptRowsSurviveChangesOfTheMapAndHoldNoKey()
    {
        Harness h(0);
        h.set().put({"1", "001", "1"});
        h.set().put({"2", "002", "2"});
        h.add("Things", {.key = {"Name"}});
        h.run();
        Extraction kept = must(loadExtraction(h.workspace, 1));
        kept.table.loading.vanished = Loading::Vanished::Keep;
        must(saveTable(h.workspace, kept, {}));
        h.set().erase(0);
        h.set().put({"2", "001", "2"});
        QCOMPARE(outcome(h.run()), "succeeded +0 ~1 =0 -0");
        h.change("Things", {.column = "Name", .type = FieldType::Integer});
        h.change("Things", {.column = "Amount", .field = "Id"});
        h.run();
        QCOMPARE(h.sql("SELECT Name, Amount, _as_sent ->> 'Name', _as_sent ->> 'Amount' FROM Things WHERE Id = 1"),
                 Rows{"1|NULL|001|1.0"});

        h.set().keyLength = 2;
        CONTAINS(outcome(h.run()), "would delete the 1 rows that it keeps");
        QCOMPARE(h.stored().size(), 2);
    }

    void aChangedTypeLosesNoValue()
    {
        Notes notes(V4, 2);
        notes.add();
        notes.run();
        notes.rows().properties[1].type = sample::Type::String;
        sample::Row row = notes.rows().row(0);
        row[1] = "007a";
        notes.rows().put(row);
        const Run run = notes.run();
        CONTAINS(notes.h->log(run), "Fields of another type: score.");
        QCOMPARE(notes.h->sql("SELECT quote(score) FROM notes"), (Rows{"'007a'", "'2'"}));
    }

    void aLostFieldKeepsItsValuesAndALostChangeFieldStopsTheRun()
    {
        Notes notes(V4, 2);
        notes.add({.loading = {.drift = Loading::Drift::Ignore}});
        notes.run();
        notes.rows().properties[1].name = "points";
        notes.put(1, 9);
        const Run run = notes.run();
        QCOMPARE(outcome(run), "succeeded +0 ~1 =0 -0");
        QCOMPARE(run.counts.warnings, 1);
        QCOMPARE(notes.stored(), (Rows{"1|1", "2|2"}));
        notes.rows().properties[2].name = "ChangedAt";
        for (int twice = 0; twice < 2; ++twice)
            CONTAINS(outcome(notes.run()), "no longer offers LastChangeDateTime, which is the change field");
        notes.edit([](Table& table) { table.loading.changeField = "ChangedAt"; });
        QCOMPARE(notes.run().status, Run::Status::Succeeded);
    }
};

QTEST_GUILESS_MAIN(TestRecords)
#include "tst_records.moc"
