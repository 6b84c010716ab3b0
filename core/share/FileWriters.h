// SPDX-License-Identifier: MIT
#pragma once

#include "core/share/Sizes.h"

#include <memory>

namespace decant {

/// Writes rows to a file that exists and is empty. A fault on the way is kept for finish().
class FileWriter : public RowSink {
public:
    virtual Result<> finish() = 0;
};

/// With a semicolon, numbers have a decimal comma.
std::unique_ptr<FileWriter> csvWriter(const QString& path, char separator);
std::unique_ptr<FileWriter> jsonLinesWriter(const QString& path);
std::unique_ptr<FileWriter> xlsxWriter(const QString& path, const QString& name);
std::unique_ptr<FileWriter> sqliteWriter(const QString& path, const QString& name);
/// Fails, saying what to install, without `decant-parquet`.
Result<QString> parquetProgram();
std::unique_ptr<FileWriter> parquetWriter(const QString& program, const QString& path, std::vector<Size> sizes);

/// Prints rows as JSON objects, with decimals as exact strings.
class JsonObjects {
public:
    JsonObjects() = default;
    explicit JsonObjects(const std::vector<Column>& columns);

    void append(std::string& json, const ShownRow& row) const;

private:
    std::vector<std::pair<std::string, FieldType>> m_columns;
};

} // namespace decant
