// SPDX-License-Identifier: MIT
#pragma once

namespace decant {

/// Defines what a map's scripts are given, and evaluates to the functions that call them.
///
/// A caller takes the action, the fields' values and the columns' values. It gives the script's primitive answer or,
/// when there is more to tell, a note: {value, verdict, message, lines, source, target, error, again}.
inline constexpr const char* scriptPrelude = R"js(
(function (global) {
    const stop = {};
    let bodies = [];
    let note;

    function noted() {
        return note || (note = {lines: [], source: [], target: []});
    }

    function primitive(value) {
        if (value instanceof Date)
            return isNaN(value) ? String(value) : value.toISOString();
        if (typeof value === 'function' || typeof value === 'symbol')
            throw new TypeError('A ' + typeof value + ' cannot be stored.');
        if (typeof value !== 'object' || value === null)
            return value;
        return typeof value.valueOf() === 'object' ? JSON.stringify(value) : value.valueOf();
    }

    function verdict(kind) {
        return function (message) {
            if (noted().verdict !== 'fail') {
                note.verdict = kind;
                note.message = message === undefined ? '' : String(message);
            }
            throw stop;
        };
    }

    function logger(level) {
        return function (...parts) {
            if (noted().lines.length <= 1000)
                note.lines.push([level, parts.map(part => String(primitive(part))).join(' ')]);
        };
    }

    global.reject = verdict('reject');
    global.fail = verdict('fail');
    global.log = Object.assign(logger(0), {info: logger(0), warn: logger(1), error: logger(2)});
    global.source = global.target = global.action = global.answer = global.ignore = undefined;

    // Dates are in UTC on every machine, as those of the copy are.
    const NativeDate = Date;
    const offsetOf = Date.prototype.getTimezoneOffset;
    function parse(text) {
        const zoned = String(text).replace(/^(\d{4}-\d\d-\d\d)[ T]([\d:.]+)$/, '$1T$2Z');
        const time = NativeDate.parse(zoned);
        const isLocal = !/Z$|GMT|UTC|:\d\d(\.\d+)? ?[+-]\d|^\d{4}(-\d\d){0,2}$/.test(zoned);
        return isLocal ? time - offsetOf.call(new NativeDate(time)) * 60000 : time;
    }
    global.Date = Object.assign(function (...parts) {
        if (parts.length > 1)
            return new NativeDate(NativeDate.UTC(...parts));
        return new NativeDate(...parts.map(part => typeof part === 'string' ? parse(part) : part));
    }, {now: Date.now, UTC: Date.UTC, parse: parse});
    Date.prototype = NativeDate.prototype;
    for (const name of Object.getOwnPropertyNames(Date.prototype))
        if (name.indexOf('UTC') > 0)
            Date.prototype[name.replace('UTC', '')] = Date.prototype[name];
    Date.prototype.getTimezoneOffset = () => 0;
    for (const [kind, start, end] of [['', 0, 19], ['Date', 0, 10], ['Time', 11, 19]])
        Date.prototype['to' + kind + 'String'] = Date.prototype['toLocale' + kind + 'String'] = function () {
            return isNaN(this) ? 'Invalid Date' : this.toISOString().replace('T', ' ').slice(start, end);
        };

    // A literal is built much faster than an object is filled.
    function builder(names, first) {
        const members = names.map((name, i) => JSON.stringify(name) + ': values[' + (first + i) + ']');
        return new Function('values', 'return {' + members.join() + '};');
    }

    function watching(columns, settable) {
        return {set: function (object, name, value) {
            if (settable.indexOf(name) < 0)
                throw new TypeError('target.' + name + ' cannot be set. Only onBefore sets columns, and none of the key.');
            object[name] = value;
            noted().target.push([columns.indexOf(name), primitive(value)]);
            return true;
        }};
    }

    function noteChanges(row, fields, values) {
        for (let i = 0; i < fields.length; ++i)
            if (!Object.is(row[fields[i]], values[1 + i]))
                noted().source.push([i, primitive(row[fields[i]])]);
    }

    return {
        load: function (unit) {
            bodies = [() => unit(all => { bodies = all; })];
        },
        caller: function (index, kind, fields, columns, settable) {
            const watcher = watching(columns, settable);
            const sourceOf = builder(fields, 1);
            const targetOf = builder(columns, 1 + fields.length);
            return function () {
                const row = source = sourceOf(arguments);
                target = columns.length ? new Proxy(targetOf(arguments), watcher) : undefined;
                action = arguments[0];
                answer = note = undefined;
                ignore = false;
                let value;
                try {
                    value = bodies[index]();
                    value = kind === 'column' ? primitive(answer === undefined ? value : answer) : Boolean(ignore || value === global);
                    if (kind === 'onBefore')
                        noteChanges(row, fields, arguments);
                } catch (error) {
                    value = undefined;
                    if (error !== stop)
                        noted().error = {
                            text: String(error instanceof Error ? error : primitive(error)),
                            stack: error instanceof Error ? String(error.stack) : undefined,
                            again: bodies[index]};
                }
                return note === undefined ? value : Object.assign(note, {value: value});
            };
        }
    };
})(this)
)js";

} // namespace decant
