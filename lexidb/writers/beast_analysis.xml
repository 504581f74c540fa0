<?xml version="1.0" encoding="UTF-8"?>
<beast version="2.7" required="BEAST.base v2.7.0"
       namespace="beast.base.core:beast.base.inference:beast.base.inference.distribution:beast.base.inference.operator:beast.base.inference.parameter:beast.base.evolution:beast.base.evolution.alignment:beast.base.evolution.branchratemodel:beast.base.evolution.datatype:beast.base.evolution.likelihood:beast.base.evolution.operator:beast.base.evolution.sitemodel:beast.base.evolution.speciation:beast.base.evolution.substitutionmodel:beast.base.evolution.tree:beast.base.evolution.tree.coalescent">
  <userDataType id="covarion.states" spec="TwoStateCovarion"/>
  <data id="all.words" spec="Alignment" dataType="binary">
$sequences
  </data>

  <siteModel id="site.model" spec="SiteModel">
    <substModel spec="BinaryCovarion" alpha="@covarion.alpha" switchRate="@covarion.switching"
                vfrequencies="@covarion.frequencies" hfrequencies="0.5 0.5"/>
  </siteModel>

  <!-- The clock's rate is 1, so heights are in changes. For dates, calibrate nodes and estimate it. -->
  <branchRateModel id="relaxed.clock" spec="UCRelaxedClockModel" tree="@the.tree" clock.rate="1.0"
                   rateCategories="@clock.categories">
    <distr spec="LogNormalDistributionModel" M="1.0" S="@clock.spread" meanInRealSpace="true"/>
  </branchRateModel>

  <run id="the.chain" spec="MCMC" chainLength="10000000">
    <state id="the.state" spec="State" storeEvery="10000">
      <stateNode id="the.tree" spec="Tree">
        <taxonset id="all.taxa" spec="TaxonSet" alignment="@all.words"/>
      </stateNode>
      <stateNode id="birth.rate" spec="RealParameter" lower="0" value="10"/>
      <stateNode id="covarion.alpha" spec="RealParameter" lower="0.0001" upper="1" value="0.5"/>
      <stateNode id="covarion.switching" spec="RealParameter" lower="0.0001" value="0.5"/>
      <stateNode id="covarion.frequencies" spec="RealParameter" lower="0" upper="1" value="0.9 0.1"/>
      <stateNode id="clock.spread" spec="RealParameter" lower="0" upper="5" value="0.1"/>
      <stateNode id="clock.categories" spec="IntegerParameter" dimension="$branches" value="1"/>
    </state>

    <init spec="RandomTree" initial="@the.tree" taxa="@all.words" estimate="false">
      <populationModel spec="ConstantPopulation" popSize="0.1"/>
    </init>

    <distribution id="the.posterior" spec="CompoundDistribution">
      <distribution id="the.prior" spec="CompoundDistribution">
        <distribution id="yule.prior" spec="YuleModel" tree="@the.tree" birthDiffRate="@birth.rate"/>
        <distribution spec="Prior" x="@birth.rate"><distr spec="Exponential" mean="100"/></distribution>
        <distribution spec="Prior" x="@covarion.switching"><distr spec="Gamma" alpha="0.05" beta="10"/></distribution>
        <distribution spec="Prior" x="@clock.spread"><distr spec="Gamma" alpha="0.5396" beta="0.3819"/></distribution>
$ingroup
      </distribution>
      <!-- The first column of each meaning is absent everywhere. It serves only for the correction. -->
      <distribution id="the.likelihood" spec="CompoundDistribution" useThreads="true">
$meanings
      </distribution>
    </distribution>

    <operator id="tree.scaling" spec="ScaleOperator" tree="@the.tree" scaleFactor="0.9" weight="3"/>
    <operator id="root.scaling" spec="ScaleOperator" tree="@the.tree" rootOnly="true" scaleFactor="0.75" weight="3"/>
    <operator id="node.heights" spec="beast.base.evolution.operator.Uniform" tree="@the.tree" weight="30"/>
    <operator id="subtree.slide" spec="SubtreeSlide" tree="@the.tree" size="0.02" weight="15"/>
    <operator id="narrow.exchange" spec="Exchange" tree="@the.tree" isNarrow="true" weight="15"/>
    <operator id="wide.exchange" spec="Exchange" tree="@the.tree" isNarrow="false" weight="3"/>
    <operator id="wilson.balding" spec="WilsonBalding" tree="@the.tree" weight="3"/>
    <operator id="birth.scaling" spec="ScaleOperator" parameter="@birth.rate" scaleFactor="0.75" weight="3"/>
    <operator id="alpha.scaling" spec="ScaleOperator" parameter="@covarion.alpha" scaleFactor="0.75" weight="1"/>
    <operator id="switch.scaling" spec="ScaleOperator" parameter="@covarion.switching" scaleFactor="0.75" weight="1"/>
    <operator id="frequency.exchange" spec="DeltaExchangeOperator" parameter="@covarion.frequencies" delta="0.01" weight="1"/>
    <operator id="spread.scaling" spec="ScaleOperator" parameter="@clock.spread" scaleFactor="0.5" weight="3"/>
    <operator id="category.walk" spec="IntRandomWalkOperator" parameter="@clock.categories" windowSize="1" weight="10"/>
    <operator id="category.swap" spec="SwapOperator" intparameter="@clock.categories" weight="10"/>
    <operator id="category.draw" spec="UniformOperator" parameter="@clock.categories" weight="10"/>

    <logger spec="Logger" logEvery="10000">
      <log idref="the.posterior"/>
      <log idref="the.likelihood"/>
      <log idref="the.prior"/>
    </logger>
    <logger spec="Logger" fileName="$$(filebase).log" logEvery="5000">
      <log idref="the.posterior"/>
      <log idref="the.likelihood"/>
      <log idref="the.prior"/>
      <log id="tree.size" spec="TreeStatLogger" tree="@the.tree"/>
      <log idref="birth.rate"/>
      <log idref="covarion.alpha"/>
      <log idref="covarion.switching"/>
      <log idref="covarion.frequencies"/>
      <log idref="clock.spread"/>
    </logger>
    <logger spec="Logger" fileName="$$(filebase).trees" logEvery="5000" mode="tree">
      <log id="tree.log" spec="TreeWithMetaDataLogger" tree="@the.tree" branchratemodel="@relaxed.clock"/>
    </logger>
  </run>
<!--
$comments
-->
</beast>
