// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/FileLock.h"
#include "core/store/Reader.h"
#include "core/workspace/Workspace.h"

namespace decant {

/// A table with its model. Either may not be saved yet.
struct Extraction {
    Model model;
    Table table;
};

struct TableOptions {
    QString name; ///< The entity's when empty.
    QStringList fields;
    QStringList key;
    QString filter;
    int restDays = 0;
    Loading loading;
};

using OptionsFor = std::function<TableOptions(const Entity&)>;

struct Added {
    std::vector<Extraction> tables;
    QStringList problems; ///< Why each of the others was left out.
};

/// A one-to-one table over the model, with a name that is free, and not saved yet.
Result<Extraction> draftTable(const Workspace& workspace, const Model& model, const TableOptions& options = {});

/// Saves new tables, all or none, and creates them in the copy. A new model is named after its table.
Result<std::vector<Extraction>> createTables(const Workspace& workspace, std::vector<Extraction> drafts,
                                             const Cancel& cancel);

/// A model and a one-to-one table for each entity that is known and readable. Fails when that is none.
Result<Added> addTables(const Workspace& workspace, Id systemId, const QStringList& entities,
                        const TableOptions& options, const Cancel& cancel);
Result<Added> addTables(const Workspace& workspace, Id systemId, const QStringList& entities,
                        const OptionsFor& optionsFor, const Cancel& cancel);

/// The names of the entities that the system's tables hold.
Result<QStringList> extractedEntities(const Workspace& workspace, Id systemId);

Result<Extraction> loadExtraction(const Workspace& workspace, Id tableId);

/// The table as saveTable would store it.
Result<Table> checkEdit(const Workspace& workspace, Extraction edited, const Cancel& cancel);
/// New names alone hold at once. Stored rows follow other changes with the next run.
/// Of the model, only the dot-walked fields that the table uses are saved.
Result<Table> saveTable(const Workspace& workspace, Extraction edited, const Cancel& cancel);

/// Whether the stored rows have other columns than the definition now gives.
Result<bool> awaitsRun(const Workspace& workspace, const Table& table);

struct TableStatus {
    Id id = 0;
    QString name;
    Listed model;
    Listed system;
    Freshness freshness;
    std::optional<Run> lastRun;
};

Result<std::vector<TableStatus>> listTables(const Workspace& workspace);

/// The request gets the workspace's calendar when it has none.
Result<> readRows(const Workspace& workspace, Id tableId, RowRequest request, RowSink& sink, const Cancel& cancel);

/// Keeps runs away from the table. Fails while one is under way.
Result<FileLock> lockTable(const Workspace& workspace, Id tableId, const QString& name);

} // namespace decant
