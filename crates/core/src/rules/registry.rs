//! Makes everything that lists the rules from one list of them.

/// Takes `module::Type` for each rule. Both are the rule's id, in snake case and in camel case.
macro_rules! rules {
    ($($module:ident::$rule:ident,)+) => {
        $(mod $module;)+

        const COUNT: usize = [$(Rule::$rule),+].len();

        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        pub enum Rule {
            $($rule,)+
        }

        /// Every rule's page, in the order of [`Rule::ALL`].
        pub static ALL: [&RuleInfo; COUNT] = [$(&$module::$rule::INFO),+];

        impl Rule {
            pub const ALL: [Self; COUNT] = [$(Self::$rule),+];

            pub fn info(self) -> &'static RuleInfo {
                ALL[self as usize]
            }

            /// Why it is silent in a turn that gave it nothing to weigh.
            pub fn idle_reason(self) -> &'static str {
                match self {
                    $(Self::$rule => $module::$rule::IDLE,)+
                }
            }

            /// What a judge is asked about its nudges and warnings, if anything.
            pub fn question(self) -> Option<&'static str> {
                match self {
                    $(Self::$rule => $module::$rule::QUESTION,)+
                }
            }

            fn kind(self) -> RuleKind {
                match self {
                    $(Self::$rule => $module::$rule::KIND,)+
                }
            }
        }

        /// Each rule's switch and thresholds.
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case", deny_unknown_fields, expecting = "an object")]
        pub struct Rules {
            $($module: <$module::$rule as Logic>::Settings,)+
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($module: $module::$rule::DEFAULTS,)+ }
            }
        }

        impl Rules {
            /// The settings that every rule has.
            pub fn switch(&self, rule: Rule) -> Switch {
                match rule {
                    $(Rule::$rule => Switch { enabled: self.$module.enabled, max_level: self.$module.max_level },)+
                }
            }
        }

        /// What each rule remembers.
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "kebab-case")]
        pub(crate) struct States {
            $(
                #[serde(skip_serializing_if = "crate::compact::is_default")]
                $module: $module::$rule,
            )+
        }

        impl States {
            /// Tells one rule a fact, and gives what it has to say.
            pub fn handle(&mut self, rule: Rule, fact: crate::facts::Fact, rules: &Rules, mut cx: Context) -> Vec<Response> {
                match rule {
                    $(Rule::$rule => self.$module.handle(fact, &rules.$module, &mut cx),)+
                }
                cx.responses
            }
        }
    };
}

pub(super) use rules;
