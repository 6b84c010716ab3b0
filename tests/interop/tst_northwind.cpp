// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"
#include "tests/support/Driver.h"
#include "tests/support/PublicData.h"

using namespace decant;
using namespace decant::test;

class TestNorthwind : public QObject {
    Q_OBJECT

    const QMap<QString, int> m_rowCounts{
        {"Customers", 93}, {"Order_Details", 2155}, {"Orders", 830}, {"Products", 77}, {"Suppliers", 29}};
    QProcess m_server;
    QString m_origin;

    void verifyKnownAnswers(const QString& folder) const
    {
        const auto answer = [&](const QString& sql) { return must(querySql(folder, sql)).at(0); };
        for (const auto& [table, rows] : m_rowCounts.asKeyValueRange())
            QCOMPARE(answer("SELECT count(*) FROM " + table).toInt(), rows);
        QCOMPARE(answer("SELECT round(sum(Freight), 2) FROM Orders"), "64942.69");
        QCOMPARE(answer("SELECT round(sum(UnitPrice * Quantity * (1 - Discount)), 2) FROM Order_Details"),
                 "1265793.04");
        QCOMPARE(answer("SELECT count(*) FROM Orders WHERE ShipCountry = 'Germany'"), "122");
        QCOMPARE(answer("SELECT count(*) FROM Orders WHERE OrderDate >= '1998-01-01'"), "270");
    }

private slots:
    void initTestCase()
    {
        NEEDS_PUBLIC_DATA();
        qputenv("NODE_PATH", DECANT_SOURCE_DIR "/build/interop/node_modules");
        m_server.start("node", {DECANT_SOURCE_DIR "/tests/interop/northwind.js", publicPath("")});
        while (!m_origin.startsWith("http://")) {
            QVERIFY2(m_server.canReadLine() || m_server.waitForReadyRead(),
                     m_server.readAllStandardError().constData());
            m_origin = QString::fromUtf8(m_server.readLine()).trimmed();
        }
        QTest::addColumn<QString>("path");
        QTest::newRow("V2") << "/v2";
        QTest::newRow("V4") << "/v4";
    }

    void cleanupTestCase()
    {
        m_server.closeWriteChannel();
        m_server.waitForFinished();
    }

    void fromTheCommandLine()
    {
        QFETCH_GLOBAL(QString, path);
        const QTemporaryDir folder;
        const Cli cli(folder.path());
        QCOMPARE(cli("system add northwind --kind odata --url " + m_origin + path).status, 0);
        QCOMPARE(cli("table add northwind " + m_rowCounts.keys().join(u' ')).status, 0);
        for (const QString& count : {u"inserted"_s, u"unchanged"_s}) {
            const Answer answer = cli("run --all --json");
            QVERIFY2(answer.status == 0 && answer.array().size() == 5, qPrintable(answer.err));
            for (const QJsonValue run : answer.array()) {
                QCOMPARE(run[count], m_rowCounts[run["table"].toString()]);
                QCOMPARE(run["attempts"], 1);
                QCOMPARE(run["warnings"], 0);
            }
            verifyKnownAnswers(folder.path());
        }
        for (const auto& [query, rows] :
             {std::pair("ShipCountry=Germany", 122), std::pair("OrderDate>=1998-01-01", 270)}) {
            QCOMPARE(cli("preview northwind Orders --limit 900 --json --query " + QLatin1String(query)).array().size(),
                     rows);
            QCOMPARE(cli("rows Orders --json --query " + QLatin1String(query)).array().size(), rows);
        }
        const QString mixed =
            " --json --query Freight>100^ShipPostalCodeLIKE0^ShipRegionISEMPTY^ORShipCountryINUSA,Brazil";
        QCOMPARE(cli("table add northwind Orders --as Some" + mixed).status, 0);
        QCOMPARE(cli("run Some").status, 0);
        QCOMPARE(cli("rows Some --json").array(), cli("rows Orders" + mixed).array());
        const QJsonObject order = cli("rows Orders --limit 1 --json").first();
        QCOMPARE(order["Freight"], "32.38");
        QCOMPARE(order["OrderDate"], "1996-07-04 00:00:00");
    }

    void ordersJoinTheirDetailsAndCustomers()
    {
        QFETCH_GLOBAL(QString, path);
        const QTemporaryDir folder;
        const Cli cli(folder.path());
        QCOMPARE(cli("system add northwind --kind odata --url " + m_origin + path).status, 0);
        QCOMPARE(cli("model add northwind Orders").status, 0);
        CONTAINS(cli("model joins Orders --proposed").out, "Order_Details");
        CONTAINS(cli("model join Orders Order_Details --alias Line").out, "(inner) on OrderID.");
        CONTAINS(cli("model join Orders Customers").out, "(left) on CustomerID.");
        QCOMPARE(cli("table from-model Orders").status, 0);
        QCOMPARE(cli("run Orders").err, "");
        QCOMPARE(must(querySql(folder.path(), "SELECT count(Customers_CompanyName), round(sum(Line_UnitPrice * "
                                              "Line_Quantity * (1 - Line_Discount)), 2) FROM Orders")),
                 Rows{"2155|1265793.04"});
    }

    void fromTheWindow()
    {
        QFETCH_GLOBAL(QString, path);
        const QTemporaryDir folder;
        Driver user(must(Workspace::open(folder.path(), {})));
        user.click("overviewBegin");
        user.type("systemName", "Northwind");
        user.type("systemUrl", m_origin + path);
        user.choose("systemLogon", "None");
        user.click("systemTest");
        Driver::waitFor("the test", [&] { return user.text("systemBanner").startsWith("Connected"); });
        user.click("systemSave");
        Driver::waitFor("saving", [&] { return user.text("systemBanner") == "Saved."; });

        for (const QString& table : m_rowCounts.keys()) {
            user.click("newExtraction");
            user.clickRow("guideEntities", table);
            user.click("guideExtract");
            Driver::waitFor(table, [&] { return user.rowCount("dataGrid") == m_rowCounts[table]; });
        }
        QCOMPARE(user.cell("dataGrid", 0, 1), "Exotic Liquids");
        verifyKnownAnswers(folder.path());

        user.go(ui::Screen::Overview);
        Driver::waitFor("the last run", [&] { return user.window.session().runs().isIdle(); });
        user.click("overviewRunAll");
        user.go(ui::Screen::Runs);
        Driver::waitFor("the second runs", [&] { return user.column("runList", 1) == QStringList(10, "Succeeded"); });
        for (int line = 0; line < 5; ++line)
            QCOMPARE(user.cell("runList", line, 8), formatCount(m_rowCounts[user.cell("runList", line, 0)]));
    }
};

QTEST_MAIN(TestNorthwind)
#include "tst_northwind.moc"
