// SPDX-License-Identifier: MIT
#include "core/transform/Convert.h"
#include "tests/support/Check.h"

using namespace decant;

class TestConvert : public QObject {
    Q_OBJECT

private slots:
    void converts_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("stored");
        const std::vector<std::array<const char*, 3>> cases{
            {"text", " 00123 ", "' 00123 '"},
            {"text", "", "''"},
            {"integer", "00123", "123"},
            {"integer", " -7 ", "-7"},
            {"integer", "12.00", "12"},
            {"integer", "true", "1"},
            {"integer", "", "NULL"},
            {"integer", "12.5", "NULL lost"},
            {"integer", "abc", "NULL lost"},
            {"integer", "9223372036854775808", "NULL lost"},
            {"boolean", "false", "0"},
            {"boolean", "2", "NULL lost"},
            {"decimal", "10.2500", "10.25 real"},
            {"decimal", "1.5E2", "150 real"},
            {"decimal", "0.10000000000000000001", "0.1 real nearest"},
            {"decimal", "1e999", "NULL lost"},
            {"decimal", "INF", "NULL lost"},
            {"real", "1.0000000000000001E-01", "0.1 real"},
            {"real", "-INF", "-inf real"},
            {"real", "NaN", "NULL lost"},
            {"date", "2024-02-29", "'2024-02-29'"},
            {"date", "20240229", "'2024-02-29'"},
            {"date", "2024-02-29T00:00:00", "'2024-02-29'"},
            {"date", "2024-02-29T23:30:00Z", "'2024-02-29' nearest"},
            {"date", "2023-02-29", "NULL lost"},
            {"date", "00000000", "NULL"},
            {"datetime", "0000-00-00T00:00:00", "NULL"},
            {"datetime", "2024-03-01T00:30:00+01:00", "'2024-02-29 23:30:00'"},
            {"datetime", "2024-02-29T13:05:01.1264480Z", "'2024-02-29 13:05:01.126448'"},
            {"datetime", "2024-02-29T13:05:01.000Z", "'2024-02-29 13:05:01'"},
            {"datetime", "2024-02-29T13:05Z", "'2024-02-29 13:05:00'"},
            {"datetime", "0001-01-01T00:00:00Z", "'0001-01-01 00:00:00'"},
            {"datetime", "9999-12-31T23:59:59.9999999Z", "'9999-12-31 23:59:59.9999999'"},
            {"datetime", "2024-02-29T25:00:00Z", "NULL lost"},
            {"time", "13:05", "'13:05:00'"},
            {"time", "13:05:01.50", "'13:05:01.5'"},
            {"time", "24:00:00", "NULL lost"},
            {"duration", "187205", "187205"},
            {"duration", "-0.5", "-0.5 real"},
            {"binary", "Cv8+/w==", "x0aff3eff"},
            {"binary", "Cv8-_w", "x0aff3eff"},
            {"binary", "", "x"},
            {"binary", "n*t", "NULL lost"},
            {"json", "[1,{}]", "'[1,{}]'"},
            {"json", "1,2", "NULL lost"},
        };
        for (const auto& [type, text, stored] : cases)
            QTest::addRow("%s %s", type, text) << type << text << stored;
    }

    void converts()
    {
        QFETCH(QString, type);
        QFETCH(QString, text);
        Arena arena;
        const std::string utf8 = text.toStdString();
        const auto [value, fit] = convert(utf8, *fromName<FieldType>(type), arena);

        QString shown = "NULL";
        if (const auto* integer = std::get_if<std::int64_t>(&value))
            shown = QString::number(*integer);
        if (const auto* real = std::get_if<double>(&value))
            shown = QString::number(*real, 'g', QLocale::FloatingPointShortest) + " real";
        if (const auto* view = std::get_if<std::string_view>(&value))
            shown = u'\'' + toQString(*view) + u'\'';
        if (const auto* blob = std::get_if<Blob>(&value))
            shown = u'x' + QString::fromLatin1(QByteArray::fromStdString(std::string(blob->bytes)).toHex());
        QTEST(shown + QStringList({"", " nearest", " lost"})[static_cast<int>(fit)], "stored");
    }
};

QTEST_GUILESS_MAIN(TestConvert)
#include "tst_convert.moc"
