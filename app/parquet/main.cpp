// SPDX-License-Identifier: MIT
// decant-parquet FILE [TYPE NAME]... writes the CSV on its standard input, after a first line, as Parquet.

#include <arrow/api.h>
#include <arrow/csv/api.h>
#include <arrow/io/api.h>
#include <arrow/io/stdio.h>
#include <parquet/arrow/writer.h>

#include <iostream>
#include <map>
#include <span>

namespace {

std::shared_ptr<arrow::DataType> typeNamed(const std::string& name)
{
    const std::string decimal = "decimal";
    if (name.starts_with(decimal))
        return arrow::decimal128(38, std::stoi(name.substr(decimal.size())));
    const std::map<std::string, std::shared_ptr<arrow::DataType>> types{
        {"integer", arrow::int64()},
        {"boolean", arrow::boolean()},
        {"real", arrow::float64()},
        {"date", arrow::date32()},
        {"time", arrow::time64(arrow::TimeUnit::MICRO)},
        {"datetime", arrow::timestamp(arrow::TimeUnit::MICRO, "UTC")}};
    return types.contains(name) ? types.at(name) : arrow::utf8();
}

arrow::Status convert(std::span<char*> arguments)
{
    auto reading = arrow::csv::ReadOptions::Defaults();
    reading.block_size = 16 << 20;
    reading.skip_rows = 1;
    auto parsing = arrow::csv::ParseOptions::Defaults();
    parsing.newlines_in_values = true;
    parsing.ignore_empty_lines = false;
    auto converting = arrow::csv::ConvertOptions::Defaults();
    converting.null_values = {""};
    converting.strings_can_be_null = true;
    converting.quoted_strings_can_be_null = false;
    for (size_t i = 2; i + 1 < arguments.size(); i += 2)
        converting.column_types[reading.column_names.emplace_back(arguments[i + 1])] = typeNamed(arguments[i]);

    ARROW_ASSIGN_OR_RAISE(const auto rows, arrow::csv::StreamingReader::Make(arrow::io::default_io_context(),
                                                                             std::make_shared<arrow::io::StdinStream>(),
                                                                             reading, parsing, converting));
    ARROW_ASSIGN_OR_RAISE(const auto file, arrow::io::FileOutputStream::Open(arguments[1]));
    const auto properties = parquet::WriterProperties::Builder()
                                .compression(arrow::Compression::SNAPPY)
                                ->max_row_group_length(250'000)
                                ->build();
    ARROW_ASSIGN_OR_RAISE(const auto writer, parquet::arrow::FileWriter::Open(
                                                 *rows->schema(), arrow::default_memory_pool(), file, properties));
    for (const auto& batch : *rows) {
        ARROW_RETURN_NOT_OK(batch.status());
        ARROW_RETURN_NOT_OK(writer->WriteRecordBatch(**batch));
    }
    ARROW_RETURN_NOT_OK(writer->Close());
    return file->Close();
}

} // namespace

int main(int argc, char* argv[])
try {
    std::ios::sync_with_stdio(false);
    const arrow::Status outcome = argc < 4 ? arrow::Status::Invalid("Usage: decant-parquet FILE TYPE NAME...")
                                           : convert({argv, static_cast<size_t>(argc)});
    if (!outcome.ok())
        std::cerr << outcome.ToString() << '\n';
    return outcome.ok() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
