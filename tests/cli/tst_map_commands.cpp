// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"
#include "tests/support/Items.h"

using namespace decant;
using namespace decant::test;

namespace {

class TestMapCommands : public QObject {
    Q_OBJECT

private slots:
    void aMapIsBuiltPreviewedAndApplied()
    {
        Items h({{"1", " de ", "29.02.2024"}, {"2", "fr", "01.03.2024"}});
        const Cli cli(h.workspace.paths().root);
        cli("run Things");
        QCOMPARE(cli("table map Things A --trim --case upper --values - --unknown reject", "\xEF\xBB\xBF"
                                                                                           "DE;Germany\r\n")
                     .status,
                 0);
        CONTAINS(cli("table map Things B --date-format dd.MM.yyyy").out, "To have that now: replay Things");
        QCOMPARE(cli("table map Things n --from Id --zeros 4").status, 0);
        CONTAINS(cli("table show Things").out, "A, trimmed, upper case, value map, rejected when unknown");

        const Answer preview = cli("table preview Things --json");
        QCOMPARE(preview.array().size(), 1);
        QCOMPARE(preview.first()["B"], "2024-02-29");
        CONTAINS(preview.err, "Rejected: 1 of the 2 sample rows");

        CONTAINS(cli("table map Things Big --remove --dry-run").out, "Removed, with their values: Big.");
        h.takeRequests();
        const QJsonObject run = cli("table names Things snake --apply --json").first();
        QCOMPARE(run["rejected"], 1);
        QVERIFY(h.takeRequests().isEmpty());
        QCOMPARE(h.sql("SELECT a, b, n, big FROM Things WHERE id = 1"), Rows{"Germany|2024-02-29|0001|NULL"});
        const QJsonObject reject = cli(u"rejects %1 --json"_s.arg(run["id"].toInt())).first();
        QCOMPARE(reject["key"], "2");
        QCOMPARE(reject["values"]["A"], "fr");
    }

    void rulesAndScriptsAreSetAndFailuresHaveTheirStatus()
    {
        Items h({sample::Row{"1", "a"}});
        const Cli cli(h.workspace.paths().root);
        const QJsonObject table = cli("table rules Things --no-copy-empty --empty-keys reject --reject-limit 3 "
                                      "--script-seconds 1 --on-before \"for (;;);\" --json")
                                      .object();
        QCOMPARE(table["copy_empty"], false);
        QCOMPARE(table["empty_keys"], "reject");
        QCOMPARE(table["reject_limit"], 3);
        const Answer run = cli("run Things");
        QCOMPARE(run.status, 1);
        CONTAINS(run.err, "time limit");
        for (const char* options : {"--script \"1 +\"", "--zeros pad", "--constant 1 --script 2", "--ignore-case",
                                    "--match x", "--lookup Nowhere.x", "--zone Europe/Berlin --notation flag"})
            QCOMPARE(cli(u"table map Things A %1"_s.arg(QLatin1String(options))).status, 2);
        cli("table map Things B --remove");
        QCOMPARE(cli("table automap Things --json").object()["columns"].toArray().last()["name"], "B");
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestMapCommands)
#include "tst_map_commands.moc"
