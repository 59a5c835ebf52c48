using System;

namespace Purview
{
    /// <summary>Later releases may add codes.</summary>
    public enum StatusCode
    {
        Ok,
        UnknownIdentity,
        UnknownPlayer,
        UnknownRuleSet,
        DuplicateId,
        InvalidArgument,
        HierarchyCycle,
        LimitExceeded,
        /// <summary>If work was left half done, the engine refuses all further work.</summary>
        OutOfMemory,
        /// <summary>A fault in Purview itself.</summary>
        InternalError,
        /// <summary>A custom rule threw. Its exception is the inner one.</summary>
        RuleThrew,
        /// <summary>The call came from inside a custom rule.</summary>
        Busy,
        /// <summary>A file could not be written or read.</summary>
        IoError,
        /// <summary>The call would pass <see cref="Config.MemoryCap"/>. The engine goes on.</summary>
        OverMemoryCap,
    }

    /// <summary>A refusal, whose message names the cause and the id. A refused call changes nothing.</summary>
    public sealed class PurviewException : Exception
    {
        internal PurviewException(StatusCode code, string message, Exception? inner = null)
            : base(message, inner) => Code = code;

        public StatusCode Code { get; }
    }

    /// <summary>An entry of a batch that was skipped.</summary>
    public readonly struct BadEntry
    {
        internal BadEntry(int index, StatusCode code) => (Index, Code) = (index, code);

        public int Index { get; }
        public StatusCode Code { get; }
    }
}
