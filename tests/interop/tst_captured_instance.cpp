// SPDX-License-Identifier: MIT
#include "tests/support/InstanceHarness.h"
#include "tests/support/PublicData.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace decant;
using namespace decant::test;

class TestCapturedInstance : public QObject {
    Q_OBJECT

private slots:
    void aRealPageLoadsWithEveryValueRight()
    {
        NEEDS_PUBLIC_DATA();
        const QByteArray page = readFile(publicPath("servicenow/u_dlt_types.page.json"));
        const QByteArray dictionary = readFile(publicPath("servicenow/u_dlt_types.dictionary.json"));
        const QJsonArray rows = QJsonDocument::fromJson(page)["result"].toArray();
        InstanceHarness h;
        h.addTable("u_dlt_types", {});
        h.state()->hook = [&](const sample::Request& request, sample::State&) -> std::optional<sample::Reply> {
            if (request.path.ends_with("/sys_dictionary"))
                return sample::Reply{.body = "{\"result\":" + dictionary.toStdString() + '}',
                                     .headers = {{"X-Total-Count", "24"}}};
            if (!request.path.ends_with("/u_dlt_types"))
                return std::nullopt;
            if (request.option("sysparm_query").starts_with("sys_id>"))
                return sample::Reply{.body = "{\"result\":[]}", .headers = {{"X-Total-Count", "0"}}};
            return sample::Reply{.body = page.toStdString(),
                                 .headers = {{"X-Total-Count", std::to_string(rows.size())}}};
        };
        const Run run = h.run("u_dlt_types");
        QCOMPARE(run.counts.inserted, rows.size());
        QCOMPARE(h.sql("SELECT count(_as_sent) FROM u_dlt_types"), Rows{"0"});
        QCOMPARE(h.sql("SELECT u_longint, u_duration, u_time, u_boolean, u_decimal FROM u_dlt_types WHERE u_seed_id = "
                       "'types-1'"),
                 Rows{"9007199254740993|187205|12:34:56|1|-1234.56"});

        for (const QJsonValue definition : QJsonDocument::fromJson(dictionary).array()) {
            const QString field = definition["element"].toString();
            const QString type = definition["internal_type"].toString();
            for (const QJsonValue row : type.startsWith("journal") ? QJsonArray() : rows) {
                const QString sent = row[field].toString(row[field]["value"].toString());
                QString expected = "text|" + sent;
                if (sent.isEmpty())
                    expected = "null|NULL";
                else if (type == "integer" || type == "longint" || type == "boolean")
                    expected = "integer|" + QString(sent).replace("true", "1").replace("false", "0");
                else if (type == "decimal" || type == "currency" || type == "float")
                    expected = "real|" + QString::number(sent.toDouble(), 'g', 15);
                else if (type == "glide_duration")
                    expected = "integer|" +
                               QString::number(QDateTime::fromString(sent + u'Z', Qt::ISODate).toSecsSinceEpoch());
                else if (type == "glide_time")
                    expected = "text|" + sent.right(8);
                QCOMPARE(h.sql(u"SELECT typeof(%1), %1 FROM u_dlt_types WHERE sys_id = '%2'"_s.arg(
                             field, row["sys_id"].toString())),
                         Rows{expected});
            }
        }
        QVERIFY(h.sql("SELECT u_string FROM u_dlt_types").contains("00123"));
    }
};

QTEST_GUILESS_MAIN(TestCapturedInstance)
#include "tst_captured_instance.moc"
